// A kind of figure from outside the library. The strings test how a script is inlined.
connote.kind("list", {
  draw({ element, rows, options, data }) {
    const items = rows.map((row) => row[options.item]).join(" ");
    element.textContent = `${items} of ${data.count} <!-- <script> </script>`;
  },
});
