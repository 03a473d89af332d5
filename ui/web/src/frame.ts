/** Whether the page is inside another, which then owns the Back button and the wheel, and may forbid downloads. */
export const isFramed = (): boolean => window.parent !== window;
