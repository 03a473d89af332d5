// The plane geometry that turns MathJax's nested SVG into shapes in one system of coordinates.

/** SVG's matrix(a b c d e f). */
export type Matrix = [number, number, number, number, number, number];
export type Point = [number, number];
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function composed([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

export const mapped = ([a, b, c, d, e, f]: Matrix, [x, y]: Point): Point => [a * x + c * y + e, b * x + d * y + f];

export const numbersIn = (text: string): number[] => (text.match(/-?(\d+\.?\d*|\.\d+)(e-?\d+)?/g) ?? []).map(Number);

/** MathJax only translates and scales. */
export function withTransform(outer: Matrix, attribute: string): Matrix {
  return (attribute.match(/\w+\([^)]*\)/g) ?? []).reduce((matrix, step) => {
    const [x = 0, y] = numbersIn(step);
    return composed(matrix, step.startsWith("scale") ? [x, 0, 0, y ?? x, 0, 0] : [1, 0, 0, 1, x, y ?? 0]);
  }, outer);
}

export function boundsOf(points: Point[]): Bounds {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.bottom = Math.max(bounds.bottom, y);
  }
  return bounds;
}

/** By de Casteljau's algorithm. */
function pointOnCurve(controls: Point[], share: number): Point {
  const between = ([x, y]: Point, i: number): Point => {
    const [fromX, fromY] = controls[i] ?? [x, y];
    return [fromX + share * (x - fromX), fromY + share * (y - fromY)];
  };
  return controls.length > 1 ? pointOnCurve(controls.slice(1).map(between), share) : (controls[0] ?? [0, 0]);
}

/** The closed contours of a letter's path, whose commands are all absolute, with each curve as a few straight pieces. */
export function contoursOf(path: string): Point[][] {
  const contours: Point[][] = [];
  let place: Point = [0, 0];
  let control: Point | undefined;
  for (const command of path.match(/[MLHVQTC][^A-Z]*/g) ?? []) {
    const kind = command.charAt(0);
    const numbers = numbersIn(command);
    const count = { H: 1, V: 1, Q: 4, C: 6 }[kind] ?? 2;
    if (kind === "M") contours.push([]);
    for (let at = 0; at < numbers.length; at += count) {
      const point = (i: number): Point => [numbers[at + 2 * i] ?? 0, numbers[at + 2 * i + 1] ?? 0];
      const curve: Point[] = [place];
      if (kind === "T") curve.push(control ? [2 * place[0] - control[0], 2 * place[1] - control[1]] : place);
      if (kind === "H") curve.push([point(0)[0], place[1]]);
      else if (kind === "V") curve.push([place[0], point(0)[0]]);
      else for (let i = 0; 2 * i < count; i++) curve.push(point(i));
      const shares = curve.length > 2 ? [0.25, 0.5, 0.75, 1] : [1];
      for (const share of shares) contours[contours.length - 1]?.push((place = pointOnCurve(curve, share)));
      control = curve.length === 3 ? curve[1] : undefined;
    }
  }
  return contours;
}
