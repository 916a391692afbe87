export const NO_PIECE = ".";
export const KEYS_AT = 22;
export const SLIDE_AT = 25;
export const SQUARE_BITS = 4194303;
export const KEY_BITS = 29360128;
/** @type {Record<string, {kind: string, family: string | null, gives: number, needs: number, bars: number | null, slides: boolean, has_twin: boolean, is_one_way: boolean}>} */
export const PIECES = {
  ".": {"kind": "", "family": null, "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": false, "is_one_way": false},
  "a": {"kind": "key", "family": "keys", "gives": 1, "needs": 0, "bars": null, "slides": false, "has_twin": false, "is_one_way": false},
  "b": {"kind": "key", "family": "keys", "gives": 2, "needs": 0, "bars": null, "slides": false, "has_twin": false, "is_one_way": false},
  "c": {"kind": "key", "family": "keys", "gives": 4, "needs": 0, "bars": null, "slides": false, "has_twin": false, "is_one_way": false},
  "A": {"kind": "gate", "family": "keys", "gives": 0, "needs": 1, "bars": null, "slides": false, "has_twin": false, "is_one_way": false},
  "B": {"kind": "gate", "family": "keys", "gives": 0, "needs": 2, "bars": null, "slides": false, "has_twin": false, "is_one_way": false},
  "C": {"kind": "gate", "family": "keys", "gives": 0, "needs": 4, "bars": null, "slides": false, "has_twin": false, "is_one_way": false},
  "^": {"kind": "arrow", "family": "arrows", "gives": 0, "needs": 0, "bars": 2, "slides": false, "has_twin": false, "is_one_way": true},
  ">": {"kind": "arrow", "family": "arrows", "gives": 0, "needs": 0, "bars": 3, "slides": false, "has_twin": false, "is_one_way": true},
  "v": {"kind": "arrow", "family": "arrows", "gives": 0, "needs": 0, "bars": 0, "slides": false, "has_twin": false, "is_one_way": true},
  "<": {"kind": "arrow", "family": "arrows", "gives": 0, "needs": 0, "bars": 1, "slides": false, "has_twin": false, "is_one_way": true},
  "~": {"kind": "ice", "family": "ice", "gives": 0, "needs": 0, "bars": null, "slides": true, "has_twin": false, "is_one_way": true},
  "1": {"kind": "burrow", "family": "burrows", "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": true, "is_one_way": true},
  "2": {"kind": "burrow", "family": "burrows", "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": true, "is_one_way": true},
  "3": {"kind": "burrow", "family": "burrows", "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": true, "is_one_way": true},
  "4": {"kind": "burrow", "family": "burrows", "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": true, "is_one_way": true},
  "5": {"kind": "burrow", "family": "burrows", "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": true, "is_one_way": true},
  "6": {"kind": "burrow", "family": "burrows", "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": true, "is_one_way": true},
  "7": {"kind": "burrow", "family": "burrows", "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": true, "is_one_way": true},
  "8": {"kind": "burrow", "family": "burrows", "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": true, "is_one_way": true},
  "9": {"kind": "burrow", "family": "burrows", "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": true, "is_one_way": true},
  "*": {"kind": "cheese", "family": null, "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": false, "is_one_way": false},
  "@": {"kind": "basket", "family": null, "gives": 0, "needs": 0, "bars": null, "slides": false, "has_twin": false, "is_one_way": false},
};
