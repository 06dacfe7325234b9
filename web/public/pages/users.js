// The administrators' list of users.

import { change, get, once } from "../api.js";
import { h } from "../dom.js";
import { button, form, input, select } from "../forms.js";
import { personName } from "../game/describe.js";
import { date, word, words } from "../language.js";
import { pagedList } from "../lists.js";
import { passwordInput, usernameInput } from "./sign-in-forms.js";

export async function usersPage() {
  const search = h("input", { type: "search", "aria-label": words.search, placeholder: words.search });
  const users = pagedList(async (token) => {
    /** @type {Api.UserPage} */
    const page = await get(`admin/users?query=${encodeURIComponent(search.value)}&page_token=${token}`);
    return { rows: page.users.map((user) => row(user, users.reload)), next: page.next_page_token };
  }, words.noUsers);
  search.addEventListener("input", users.reload);
  await users.reload();

  const adding = form(
    async (values, element) => {
      await change("admin/users", values);
      element.reset();
      await users.reload();
    },
    words.addUser,
    usernameInput(),
    passwordInput(words.newPassword, "password", "new"),
    input(words.optionalName, { name: "display_name" }),
    select(words.role, "role", [
      ["USER", words.roles.USER],
      ["ADMIN", words.roles.ADMIN],
    ]),
  );
  return h(
    "div",
    { class: "columns" },
    h("section", { class: "card" }, h("h2", {}, words.addUser), adding),
    h("section", { class: "card" }, h("h2", {}, words.users), search, users.element),
  );
}

/**
 * @param {Api.User} user
 * @param {() => Promise<void>} reload
 */
function row(user, reload) {
  const remove = async () => {
    if (!confirm(words.confirmDelete(personName(user)))) return;
    await once("DELETE", `admin/users/${user.id}`);
    await reload();
  };
  const facts = [
    user.username,
    word(words.roles, user.role),
    user.disabled && words.disabled,
    date(user.create_time),
  ];
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, personName(user)), h("small", {}, facts.filter(Boolean).join(" · "))),
    button(`delete-${user.id}`, words.delete, remove, { class: "danger" }),
  );
}
