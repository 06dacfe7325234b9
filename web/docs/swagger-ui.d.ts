// What the initializer uses of Swagger UI.

declare function SwaggerUIBundle(options: object): {
  authSelectors: { authorized(): { has(scheme: string): boolean } };
  preauthorizeApiKey(scheme: string, value: string): void;
};

type SwaggerWrapper = (
  original: unknown,
  system: {
    React: {
      useEffect(effect: () => void, inputs: unknown[]): void;
      createElement(component: unknown, props: object): unknown;
    };
  },
) => (props: object) => unknown;
