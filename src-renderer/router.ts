import { createRouter, createWebHashHistory } from 'vue-router';

declare module 'vue-router' {
  interface RouteMeta {
    /** The view fills the window, with no sidebar: for a projector. */
    bare?: boolean;
  }
}

/** It gets its routes in main.ts, so that views can import it. */
export const router = createRouter({ history: createWebHashHistory(), routes: [] });
