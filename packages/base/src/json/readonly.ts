/** `T` with every object and array in it read-only. Rules see the state this way everywhere but in `reduce`. */
export type DeepReadonly<T> = { readonly [Key in keyof T]: DeepReadonly<T[Key]> };
