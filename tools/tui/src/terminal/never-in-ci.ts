// The build gives Ink this in place of the package "is-in-ci". Ink draws nothing where CI is set, even on a real terminal.
export default false;
