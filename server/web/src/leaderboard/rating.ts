import type { Rating } from "#proto/query";

export const RATING_MEANING =
  "The rating is OpenSkill's estimate of skill, which starts at 25; a ? marks one from too few races to go by.";

export function ratingText(rating: Rating | undefined): string {
  return rating ? `${rating.mu.toFixed(1)}${rating.provisional ? "?" : ""}` : "–";
}
