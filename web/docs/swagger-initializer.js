// Starts Swagger UI at `/docs`, and carries the tokens of one tried call over to the next.

const EXAMPLE_TOKEN = '"the refresh_token of your last answer"';

let refreshToken = "";

/** @param {{ body?: unknown }} request */
function withRefreshToken(request) {
  if (refreshToken && typeof request.body === "string")
    request.body = request.body.replace(EXAMPLE_TOKEN, JSON.stringify(refreshToken));
  return request;
}

/** @param {{ body?: Partial<Api.Session> }} response */
function keepSession(response) {
  const { access_token, refresh_token } = response.body ?? {};
  if (!access_token || !refresh_token) return response;
  refreshToken = refresh_token;
  // Both go in one header, and a key that somebody has entered stays in use.
  if (!ui.authSelectors.authorized().has("app_key")) ui.preauthorizeApiKey("access_token", access_token);
  return response;
}

/**
 * Every field of the dialog asks for the focus, and the last would get it: a pasted token would
 * become an app's key.
 * @type {SwaggerWrapper}
 */
const focusingFirstField =
  (Dialog, { React }) =>
  (props) => {
    React.useEffect(() => {
      const field = document.querySelector(".auth-container input");
      if (field instanceof HTMLInputElement) field.focus();
    }, []);
    return React.createElement(Dialog, props);
  };

const ui = SwaggerUIBundle({
  url: new URL("../openapi.json", document.baseURI).href,
  dom_id: "#swagger-ui",
  deepLinking: true,
  validatorUrl: null,
  plugins: [{ wrapComponents: { authorizationPopup: focusingFirstField } }],
  requestInterceptor: withRefreshToken,
  responseInterceptor: keepSession,
});
