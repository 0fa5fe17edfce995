// Prints the text of a PDF as pdf.js gives it to Firefox.
//
//   node pdf-text.js PATH/TO/pdf.js FILE
const fs = require("fs");
const pdfjs = require(process.argv[2]);

async function main(file) {
  const data = new Uint8Array(fs.readFileSync(file));
  const document = await pdfjs.getDocument({ data, verbosity: 0 }).promise;
  for (let number = 1; number <= document.numPages; ++number) {
    const { items } = await (await document.getPage(number)).getTextContent();
    console.log(items.map((item) => item.str + (item.hasEOL ? "\n" : "")).join(""));
  }
}

main(process.argv[3]);
