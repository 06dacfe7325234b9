# A stand-in for an outside engine, whose name is $1. It speaks GTP, Gomocup and KataGo's protocol.
#
# Each search takes the first line of NAME.acts, of which the last is never used up. That line is a
# way to misbehave, or else the answer. What it is told goes to NAME.heard, and its ids to NAME.pids.

name=$1
echo $$ >> "$name.pids"
env > "$name.env"
[ "$name" = gtp ] && printf '=== Stand-in ===\n\n'
sleep "${START_SECONDS:-0}"

# Answers as `format` says, with any further arguments before the act.
search() {
    format=$1
    shift
    act=$(head -n 1 "$name.acts")
    [ "$(wc -l < "$name.acts")" -gt 1 ] && sed -i 1d "$name.acts"
    case $act in
        crash) echo "out of memory" >&2; exit 1 ;;
        hang) sleep 600 & echo $! >> "$name.pids"; wait ;;
        flood) yes MESSAGE thinking very hard about this position, and about all of the others too ;;
        endless-line) tr '\0' x < /dev/zero ;;
        until-stopped) ;;
        slowly\ *) sleep 2; printf "$format" "$@" "${act#slowly }" ;;
        noisily\ *) yes complaint | head -c 300000 >&2; printf "$format" "$@" "${act#noisily }" ;;
        *) printf "$format" "$@" "$act" ;;
    esac
}

while read -r line; do
    printf '%s\n' "$line" >> "$name.heard"
    case $line in
        list_commands) printf '= genmove\n%s\n\n' "$COMMANDS" ;;
        'boardsize 7') printf '? unacceptable size\n\n' ;;
        *genmove*) search '= %s\n\n' ;;
        'START 7') echo 'ERROR too small' ;;
        'START 8') echo 'ERROR too even'; exit ;;
        'START 9') exit ;;
        START*) printf 'MESSAGE hello\r\nOK\r\n' ;;
        DONE) search '%s\r\ndepth 3\r\n' ;;
        *query_version*) printf '%s\n' "$line" ;;
        *terminateId*) printf '%s\n{"id":"%s","noResults":true}\n' "$line" "$id" ;;
        {*) id=${line#*'"id":"'}; id=${id%%'"'*}; search '{"id":"%s",%s}\n' "$id" ;;
        [a-z]*) printf '=\n\n' ;;
    esac
done
