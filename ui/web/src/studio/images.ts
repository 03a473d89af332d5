import { contextOf } from "../surface.ts";

/** As a lesson holds it: its pixels alone, no larger than `longestSide`, as PNG or JPEG in Base64. */
export async function lessonImageOf(file: File, longestSide: number): Promise<string> {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`'${file.name}' is not an image that can be read.`);
  });
  const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
  const [width = 1, height = 1] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  Object.assign(contextOf(canvas), { imageSmoothingQuality: "high" }).drawImage(image, 0, 0, width, height);
  return canvas.toDataURL(file.type === "image/jpeg" ? file.type : "image/png", 0.88).replace(/^.*?,/, "");
}
