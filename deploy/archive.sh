#!/bin/sh
# Builds a release archive for this machine's platform, and prints its path.
set -eu
cd "$(dirname "$0")/.."

cargo build --release --locked --package tengen >&2
target=${CARGO_TARGET_DIR:-target}
name=tengen-$("$target/release/tengen" --version | cut -d' ' -f2)-$(rustc -vV | sed -n 's/^host: //p')
stage=$target/archive/$name

rm -rf "$stage"
mkdir -p "$stage"
cp -R "$target/release/tengen" README.md LICENSE-* deploy docs openapi proto "$stage"
rm "$stage/proto/build.rs"
cp -R --parents examples/README.md examples/chat_bot/*.py examples/chat_bot/requirements.txt "$stage"
tar -C "$target/archive" -czf "$stage.tar.gz" "$name"
echo "$stage.tar.gz"
