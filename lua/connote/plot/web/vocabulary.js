// A model's common words and their projections, as the explorer embeds them.
"use strict";
{
  const SUGGESTIONS = 5;

  // Edits from one word to another, where swapping two neighbours is one.
  function distance(a, b) {
    let [older, above] = [[], Array.from({ length: b.length + 1 }, (_, j) => j)];
    for (let i = 1; i <= a.length; i++) {
      const row = [i];
      for (let j = 1; j <= b.length; j++) {
        row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] !== b[j - 1]));
        if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
          row[j] = Math.min(row[j], older[j - 2] + 1);
      }
      [older, above] = [above, row];
    }
    return above[b.length];
  }

  connote.Vocabulary = class {
    constructor(packed, landmarks) {
      Object.assign(this, packed);
      this.words = packed.words.split(packed.separator);
      this.landmarks = landmarks;
      this.ranks = new Map(this.words.map((word, rank) => [word, rank]));
    }

    // Three digits in base 32, from "^" up: see cn_pack_cosines.
    cosine(rank, place) {
      const at = 3 * (rank * this.dimensions.length + place);
      const digit = (i) => this.cosines.charCodeAt(at + i) - 94;
      return (digit(0) * 1024 + digit(1) * 32 + digit(2)) / 16383 - 1;
    }

    // A row of the word and its projections, or nothing. A lower-case model folds what it is asked.
    find(typed) {
      const normal = typed.normalize("NFC").replaceAll("’", "'");
      const folded = this.cased ? normal : normal.toLowerCase();
      for (const word of [typed, folded, folded.replace(/\s+/g, "_")]) {
        const landmark = this.landmarks.find((row) => row.word === word);
        if (landmark) return landmark;
        if (!this.ranks.has(word)) continue;
        const row = Object.assign(Object.create(null), { word });
        this.dimensions.forEach(
          ({ name }, i) => (row[name] = this.cosine(this.ranks.get(word), i)),
        );
        return row;
      }
    }

    // The nearest spellings, commonest first among equals.
    suggest(typed) {
      const wanted = typed.toLowerCase();
      const most = Math.min(3, 1 + Math.floor(wanted.length / 4));
      return this.words
        .filter((word) => Math.abs(word.length - wanted.length) <= most)
        .map((word) => ({ word, edits: distance(wanted, word.toLowerCase()) }))
        .filter(({ edits }) => edits <= most)
        .sort((a, b) => a.edits - b.edits)
        .slice(0, SUGGESTIONS)
        .map(({ word }) => word);
    }
  };
}
