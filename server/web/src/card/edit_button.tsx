import type { ComponentChildren } from "preact";
import type { CardProps, Edit } from "./edit";

interface Props extends Pick<CardProps, "begin"> {
  edit: Edit;
  class?: string;
  children: ComponentChildren;
}

export function EditButton({ begin, edit, class: look = "", children }: Props) {
  return (
    <button class={`button ${look}`} onClick={() => begin(edit)}>
      {children}
    </button>
  );
}
