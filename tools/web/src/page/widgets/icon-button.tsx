import type { ComponentProps, ReactNode } from "react";

const STROKES = {
  first: "M6 5v14M18 6l-8 6 8 6z",
  back: "m14.5 5.5-7 6.5 7 6.5",
  play: "M8 5.5v13l11-6.5z",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  forward: "m9.5 5.5 7 6.5-7 6.5",
  last: "M18 5v14M6 6l8 6-8 6z",
  up: "m6 14.5 6-6 6 6",
  down: "m6 9.5 6 6 6-6",
  close: "m6 6 12 12M18 6 6 18",
  help: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.3-1.7 2.5M12 18.5v.1",
  home: "M4 11.5 12 5l8 6.5M6.5 10v9h11v-9",
  share: "M12 15V4M8 7.5 12 4l4 3.5M8 11H5v9h14v-9h-3",
  undo: "M9 5 4.5 9.5 9 14M5 9.5h9.5a4.8 4.8 0 0 1 0 9.5H11",
  branch: "M7 4v16M7 14c0-4 3-5 6-5h6M16 5.5 19.5 9 16 12.5",
  list: "M9 7h11M9 12h11M9 17h11M4.5 7v.1M4.5 12v.1M4.5 17v.1",
  zoomIn: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20M8 10.5h5M10.5 8v5",
  zoomOut: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20M8 10.5h5",
};

export type IconName = keyof typeof STROKES;

function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

type Props = ComponentProps<"button"> & { icon: IconName; label: string };

export function IconButton({ icon, label, children, ...rest }: Props): ReactNode {
  return (
    <button type="button" className="icon-button" title={label} aria-label={label} {...rest}>
      <Icon name={icon} />
      {children}
    </button>
  );
}

export function IconLink({ icon, label, href }: { icon: IconName; label: string; href: string }): ReactNode {
  return (
    <a className="button icon-button" href={href} title={label} aria-label={label}>
      <Icon name={icon} />
    </a>
  );
}
