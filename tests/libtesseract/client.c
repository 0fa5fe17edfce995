/* Prints what it gets from whichever libtesseract it finds, for comparing the two.
 *
 *     client WIDTH HEIGHT <GREY-PIXELS
 *
 * A number after a "~" is a measurement, in which they may differ a little. */
#include <stdlib.h>

#include "libtesseract/capi.h"

static void print_text(const char* title, char* text) {
  printf("%s [%s]\n", title, text != NULL ? text : "NULL");
  TessDeleteText(text);
}

static void print_settings(TessBaseAPI* api) {
  int mode = -1, spaces = -1;
  TessBaseAPIGetIntVariable(api, "tessedit_pageseg_mode", &mode);
  TessBaseAPIGetBoolVariable(api, "preserve_interword_spaces", &spaces);
  printf("modes %d %d, spaces %d, blacklist [%s], languages [%s]\n", mode,
         TessBaseAPIGetPageSegMode(api), spaces,
         TessBaseAPIGetStringVariable(api, "tessedit_char_blacklist"),
         TessBaseAPIGetInitLanguagesAsString(api));
}

static void try_settings(TessBaseAPI* api) {
  printf("before Init %d\n", TessBaseAPIRecognize(api, NULL));
  printf("no such language %d\n", TessBaseAPIInit3(api, NULL, "nonesuch"));
  printf("one of two %d\n", TessBaseAPIInit3(api, NULL, "eng+nonesuch"));
  printf("no such variable %d\n", TessBaseAPISetVariable(api, "nonesuch", "1"));
  TessBaseAPISetVariable(api, "tessedit_char_blacklist", "z");
  TessBaseAPISetVariable(api, "preserve_interword_spaces", "T");
  TessBaseAPISetPageSegMode(api, 7);
  print_settings(api);
  TessBaseAPIInit3(api, NULL, "eng");
  print_settings(api);
  TessBaseAPISetPageSegMode(api, 3);
  print_text("no image", TessBaseAPIGetUTF8Text(api));
}

static void walk(TessBaseAPI* api, int level) {
  TessIterator* const place = TessBaseAPIGetIterator(api);
  int n[4];
  do {
    print_text("text", TessResultIteratorGetUTF8Text(place, level));
    for (int outer = TESS_BLOCK; outer <= level; ++outer) {
      printf("first %d last %d, ", TessPageIteratorIsAtBeginningOf(place, outer),
             TessPageIteratorIsAtFinalElement(place, outer, level));
    }
    printf("numeric %d, sure %d\n", TessResultIteratorWordIsNumeric(place),
           TessResultIteratorConfidence(place, level) > 70);
    if (level == TESS_SYMBOL) continue; /* Tesseract's boxes of these are far out. */
    TessPageIteratorBoundingBox(place, level, n, n + 1, n + 2, n + 3);
    printf("box ~%d ~%d ~%d ~%d\n", n[0], n[1], n[2], n[3]);
    TessPageIteratorBaseline(place, level, n, n + 1, n + 2, n + 3);
    printf("baseline ~%d ~%d ~%d ~%d\n", n[0], n[1], n[2], n[3]);
  } while (TessResultIteratorNext(place, level));
  print_text("past the end", TessResultIteratorGetUTF8Text(place, level));
  printf("box %d\n", TessPageIteratorBoundingBox(place, level, n, n + 1, n + 2, n + 3));
  TessResultIteratorDelete(place);
}

static void render(TessBaseAPI* api) {
  TessRenderer* const text = TessTextRendererCreate("stdout");
  TessResultRendererInsert(text, TessHOcrRendererCreate("out"));
  TessResultRendererInsert(text, TessTsvRendererCreate("out"));
  printf("second %s\n", TessResultRendererExtention(TessResultRendererNext(text)));
  fflush(stdout);
  const int begun = TessResultRendererBeginDocument(text, "Title");
  const int added = TessResultRendererAddImage(text, api);
  const int ended = TessResultRendererEndDocument(text);
  printf("%d %d %d, page %d of %s\n", begun, added, ended, TessResultRendererImageNum(text),
         TessResultRendererTitle(text));
  TessDeleteResultRenderer(text);
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const int width = atoi(argv[1]), height = atoi(argv[2]);
  unsigned char* const pixels = malloc((size_t)width * height);
  if (pixels == NULL || fread(pixels, width, height, stdin) != (size_t)height) return 2;

  TessBaseAPI* const api = TessBaseAPICreate();
  try_settings(api);
  TessBaseAPISetImage(api, pixels, width, height, 1, width);
  printf("iterator before reading %d\n", TessBaseAPIGetIterator(api) != NULL);
  print_text("page", TessBaseAPIGetUTF8Text(api));
  for (int level = TESS_BLOCK; level <= TESS_SYMBOL; ++level) walk(api, level);
  int* const confidences = TessBaseAPIAllWordConfidences(api);
  for (const int* word = confidences; *word != -1; ++word) printf("sure %d\n", *word > 70);
  TessDeleteIntArray(confidences);
  render(api);

  const int half = height / 2;
  print_text("lower half", TessBaseAPIRect(api, pixels, 1, width, 0, half, width, half));
  print_text("too small", TessBaseAPIRect(api, pixels, 1, width, 0, 0, 9, 9));
  print_text("blank", TessBaseAPIRect(api, pixels, 1, width, 0, 0, 20, 20));
  printf("layout of a blank %d\n", TessBaseAPIAnalyseLayout(api) != NULL);
  TessBaseAPIEnd(api);
  TessBaseAPIDelete(api);
  free(pixels);
  return 0;
}
