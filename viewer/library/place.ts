export const LIBRARY = { id: "shows", dock: "left" } as const;
