/* The functions of Tesseract 5's C interface, as the stand-in for libtesseract exports them.
 * Clients are built with Tesseract's header, so this one is not installed. docs/libtesseract.md
 * says where the two libraries differ.
 *
 * A `char*`, `char**` or `int*` that a function gives is the caller's to free, with the TessDelete
 * function for it; so are Leptonica's objects, with Leptonica. A `const` result is borrowed. */
#ifndef RECTO_LIBTESSERACT_CAPI_H
#define RECTO_LIBTESSERACT_CAPI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

struct Pix;
struct Pixa;
struct Boxa;

typedef struct TessBaseAPI TessBaseAPI;
typedef struct TessIterator TessIterator; /* Clients cast between page and result iterators. */
typedef struct TessChoices TessChoices;
typedef struct TessMonitor TessMonitor;
typedef struct TessRenderer TessRenderer;

/* The values of a `level`. */
enum { TESS_BLOCK, TESS_PARAGRAPH, TESS_LINE, TESS_WORD, TESS_SYMBOL };

/* The kinds of block that Recto reports. */
enum {
  TESS_UNKNOWN_BLOCK = 0,
  TESS_FLOWING_TEXT = 1,
  TESS_HEADING_TEXT = 2,
  TESS_TABLE = 6,
  TESS_VERTICAL_TEXT = 7,
  TESS_CAPTION_TEXT = 8,
  TESS_FLOWING_IMAGE = 9,
  TESS_HORIZONTAL_RULE = 12,
  TESS_VERTICAL_RULE = 13
};

#pragma GCC visibility push(default)

/* ---- Handles. An Init function returns 0, or -1 if no language loads. ---- */

const char* TessVersion(void);
void TessDeleteText(const char* text);
void TessDeleteTextArray(char** texts);
void TessDeleteIntArray(const int* numbers);

TessBaseAPI* TessBaseAPICreate(void);
void TessBaseAPIDelete(TessBaseAPI* api);
int TessBaseAPIInit1(TessBaseAPI* api, const char* folder, const char* languages, int engine_mode,
                     char** configs, int config_count);
int TessBaseAPIInit2(TessBaseAPI* api, const char* folder, const char* languages, int engine_mode);
int TessBaseAPIInit3(TessBaseAPI* api, const char* folder, const char* languages);
int TessBaseAPIInit4(TessBaseAPI* api, const char* folder, const char* languages, int engine_mode,
                     char** configs, int config_count, char** names, char** values, size_t count,
                     int without_debugging);
/* `model` is the bytes of a .traineddata file or, if `size` is 0, a folder. */
int TessBaseAPIInit5(TessBaseAPI* api, const char* model, int size, const char* languages,
                     int engine_mode, char** configs, int config_count, char** names, char** values,
                     size_t count, int without_debugging);
void TessBaseAPIInitForAnalysePage(TessBaseAPI* api);
void TessBaseAPIClear(TessBaseAPI* api);
void TessBaseAPIEnd(TessBaseAPI* api);
const char* TessBaseAPIGetDatapath(TessBaseAPI* api);
const char* TessBaseAPIGetInitLanguagesAsString(TessBaseAPI* api);
char** TessBaseAPIGetLoadedLanguagesAsVector(TessBaseAPI* api);
char** TessBaseAPIGetAvailableLanguagesAsVector(TessBaseAPI* api);

/* ---- Variables ---- */

int TessBaseAPISetVariable(TessBaseAPI* api, const char* name, const char* value);
int TessBaseAPISetDebugVariable(TessBaseAPI* api, const char* name, const char* value);
int TessBaseAPIGetIntVariable(TessBaseAPI* api, const char* name, int* value);
int TessBaseAPIGetBoolVariable(TessBaseAPI* api, const char* name, int* value);
int TessBaseAPIGetDoubleVariable(TessBaseAPI* api, const char* name, double* value);
const char* TessBaseAPIGetStringVariable(TessBaseAPI* api, const char* name);
void TessBaseAPIPrintVariables(TessBaseAPI* api, FILE* stream);
int TessBaseAPIPrintVariablesToFile(TessBaseAPI* api, const char* path);
void TessBaseAPIReadConfigFile(TessBaseAPI* api, const char* name);
void TessBaseAPISetPageSegMode(TessBaseAPI* api, int mode);
int TessBaseAPIGetPageSegMode(TessBaseAPI* api);
int TessBaseAPIOem(TessBaseAPI* api);

/* ---- Images, which are copied. With 0 bytes a pixel, each bit is one, and 1 is white. ---- */

void TessBaseAPISetImage(TessBaseAPI* api, const unsigned char* pixels, int width, int height,
                         int pixel_bytes, int stride);
void TessBaseAPISetImage2(TessBaseAPI* api, struct Pix* pix);
void TessBaseAPISetInputImage(TessBaseAPI* api, struct Pix* pix); /* Takes `pix` over. */
struct Pix* TessBaseAPIGetInputImage(TessBaseAPI* api);           /* Borrowed. */
void TessBaseAPISetInputName(TessBaseAPI* api, const char* name);
const char* TessBaseAPIGetInputName(TessBaseAPI* api);
void TessBaseAPISetSourceResolution(TessBaseAPI* api, int pixels_per_inch);
int TessBaseAPIGetSourceYResolution(TessBaseAPI* api);
void TessBaseAPISetRectangle(TessBaseAPI* api, int left, int top, int width, int height);

/* ---- Reading. Recognize returns 0 or -1, and the other functions call it if need be. ---- */

int TessBaseAPIRecognize(TessBaseAPI* api, TessMonitor* monitor);
char* TessBaseAPIRect(TessBaseAPI* api, const unsigned char* pixels, int pixel_bytes, int stride,
                      int left, int top, int width, int height);
char* TessBaseAPIGetUTF8Text(TessBaseAPI* api);
char* TessBaseAPIGetUNLVText(TessBaseAPI* api);
char* TessBaseAPIGetHOCRText(TessBaseAPI* api, int page);
char* TessBaseAPIGetAltoText(TessBaseAPI* api, int page);
char* TessBaseAPIGetPAGEText(TessBaseAPI* api, int page);
char* TessBaseAPIGetTsvText(TessBaseAPI* api, int page);
char* TessBaseAPIGetBoxText(TessBaseAPI* api, int page);
char* TessBaseAPIGetLSTMBoxText(TessBaseAPI* api, int page);
char* TessBaseAPIGetWordStrBoxText(TessBaseAPI* api, int page);
int TessBaseAPIMeanTextConf(TessBaseAPI* api);
int* TessBaseAPIAllWordConfidences(TessBaseAPI* api); /* Ends with -1. */

/* ---- Layout. Each pointer for a further result may be NULL. ---- */

int TessBaseAPIDetectOrientationScript(TessBaseAPI* api, int* degrees, float* confidence,
                                       const char** script, float* script_confidence);
int TessBaseAPIGetTextDirection(TessBaseAPI* api, int* offset, float* slope);
float TessBaseAPIGetGradient(TessBaseAPI* api);
void TessBaseGetBlockTextOrientations(TessBaseAPI* api, int** turns, bool** is_vertical);
struct Pix* TessBaseAPIGetThresholdedImage(TessBaseAPI* api);
int TessBaseAPIGetThresholdedImageScaleFactor(TessBaseAPI* api);
struct Boxa* TessBaseAPIGetRegions(TessBaseAPI* api, struct Pixa** images);
struct Boxa* TessBaseAPIGetStrips(TessBaseAPI* api, struct Pixa** images, int** blocks);
struct Boxa* TessBaseAPIGetTextlines(TessBaseAPI* api, struct Pixa** images, int** blocks);
struct Boxa* TessBaseAPIGetTextlines1(TessBaseAPI* api, int raw, int padding, struct Pixa** images,
                                      int** blocks, int** paragraphs);
struct Boxa* TessBaseAPIGetWords(TessBaseAPI* api, struct Pixa** images);
struct Boxa* TessBaseAPIGetConnectedComponents(TessBaseAPI* api, struct Pixa** images);
struct Boxa* TessBaseAPIGetComponentImages(TessBaseAPI* api, int level, int text_only,
                                           struct Pixa** images, int** blocks);
struct Boxa* TessBaseAPIGetComponentImages1(TessBaseAPI* api, int level, int text_only, int raw,
                                            int padding, struct Pixa** images, int** blocks,
                                            int** paragraphs);

/* ---- Iterators ---- */

TessIterator* TessBaseAPIAnalyseLayout(TessBaseAPI* api); /* NULL for a blank page. */
TessIterator* TessBaseAPIGetIterator(TessBaseAPI* api);   /* NULL until the page is read. */
TessIterator* TessBaseAPIGetMutableIterator(TessBaseAPI* api);

void TessPageIteratorDelete(TessIterator* iterator);
TessIterator* TessPageIteratorCopy(const TessIterator* iterator);
void TessPageIteratorBegin(TessIterator* iterator);
int TessPageIteratorNext(TessIterator* iterator, int level);
int TessPageIteratorIsAtBeginningOf(const TessIterator* iterator, int level);
int TessPageIteratorIsAtFinalElement(const TessIterator* iterator, int level, int element);
int TessPageIteratorBoundingBox(const TessIterator* iterator, int level, int* left, int* top,
                                int* right, int* bottom);
int TessPageIteratorBaseline(const TessIterator* iterator, int level, int* x1, int* y1, int* x2,
                             int* y2);
int TessPageIteratorBlockType(const TessIterator* iterator);
struct Pix* TessPageIteratorGetBinaryImage(const TessIterator* iterator, int level);
struct Pix* TessPageIteratorGetImage(const TessIterator* iterator, int level, int padding,
                                     struct Pix* original, int* left, int* top);
void TessPageIteratorOrientation(const TessIterator* iterator, int* turns, int* direction,
                                 int* line_order, float* skew_radians);
void TessPageIteratorParagraphInfo(const TessIterator* iterator, int* justification,
                                   int* is_list_item, int* is_crown, int* indent);

void TessResultIteratorDelete(TessIterator* iterator);
TessIterator* TessResultIteratorCopy(const TessIterator* iterator);
TessIterator* TessResultIteratorGetPageIterator(TessIterator* iterator);
const TessIterator* TessResultIteratorGetPageIteratorConst(const TessIterator* iterator);
int TessResultIteratorNext(TessIterator* iterator, int level);
char* TessResultIteratorGetUTF8Text(const TessIterator* iterator, int level);
float TessResultIteratorConfidence(const TessIterator* iterator, int level);
const char* TessResultIteratorWordRecognitionLanguage(const TessIterator* iterator);
const char* TessResultIteratorWordFontAttributes(const TessIterator* iterator, int* bold,
                                                 int* italic, int* underlined, int* monospace,
                                                 int* serif, int* small_capitals, int* points,
                                                 int* font);
int TessResultIteratorWordIsNumeric(const TessIterator* iterator);

TessChoices* TessResultIteratorGetChoiceIterator(const TessIterator* iterator);
void TessChoiceIteratorDelete(TessChoices* choices);
int TessChoiceIteratorNext(TessChoices* choices);
const char* TessChoiceIteratorGetUTF8Text(const TessChoices* choices);
float TessChoiceIteratorConfidence(const TessChoices* choices);

/* ---- Renderers. Each writes `base` with its extension; "-" and "stdout" print. ---- */

TessRenderer* TessTextRendererCreate(const char* base);
TessRenderer* TessHOcrRendererCreate(const char* base);
TessRenderer* TessHOcrRendererCreate2(const char* base, int font_sizes);
TessRenderer* TessAltoRendererCreate(const char* base);
TessRenderer* TessPAGERendererCreate(const char* base);
TessRenderer* TessTsvRendererCreate(const char* base);
TessRenderer* TessPDFRendererCreate(const char* base, const char* folder, int text_only);
TessRenderer* TessUnlvRendererCreate(const char* base);
TessRenderer* TessBoxTextRendererCreate(const char* base);
TessRenderer* TessLSTMBoxRendererCreate(const char* base);
TessRenderer* TessWordStrBoxRendererCreate(const char* base);
void TessDeleteResultRenderer(TessRenderer* renderer);
void TessResultRendererInsert(TessRenderer* renderer, TessRenderer* next); /* Takes `next` over. */
TessRenderer* TessResultRendererNext(TessRenderer* renderer);
int TessResultRendererBeginDocument(TessRenderer* renderer, const char* title);
int TessResultRendererAddImage(TessRenderer* renderer, TessBaseAPI* api);
int TessResultRendererEndDocument(TessRenderer* renderer);
const char* TessResultRendererExtention(TessRenderer* renderer); /* So it is spelt. */
const char* TessResultRendererTitle(TessRenderer* renderer);
int TessResultRendererImageNum(TessRenderer* renderer);

int TessBaseAPIProcessPages(TessBaseAPI* api, const char* path, const char* retry_config,
                            int milliseconds, TessRenderer* renderer);
int TessBaseAPIProcessPage(TessBaseAPI* api, struct Pix* pix, int index, const char* name,
                           const char* retry_config, int milliseconds, TessRenderer* renderer);

/* ---- Monitors ---- */

typedef bool TessCancelFunction(void* context, int words);
typedef bool TessProgressFunction(TessMonitor* monitor, int left, int right, int top, int bottom);

TessMonitor* TessMonitorCreate(void);
void TessMonitorDelete(TessMonitor* monitor);
void TessMonitorSetCancelFunc(TessMonitor* monitor, TessCancelFunction* function);
void TessMonitorSetCancelThis(TessMonitor* monitor, void* context);
void* TessMonitorGetCancelThis(TessMonitor* monitor);
void TessMonitorSetProgressFunc(TessMonitor* monitor, TessProgressFunction* function);
int TessMonitorGetProgress(TessMonitor* monitor);
void TessMonitorSetDeadlineMSecs(TessMonitor* monitor, int milliseconds);

/* ---- What has no meaning in Recto. These fail, or do nothing. ---- */

int TessBaseAPIAdaptToWordStr(TessBaseAPI* api, int mode, const char* word);
void TessBaseAPIClearAdaptiveClassifier(TessBaseAPI* api);
void TessBaseAPIClearPersistentCache(TessBaseAPI* api);
size_t TessBaseAPIGetOpenCLDevice(TessBaseAPI* api, void** device);
const char* TessBaseAPIGetUnichar(TessBaseAPI* api, int id);
int TessBaseAPIIsValidWord(TessBaseAPI* api, const char* word);
int TessBaseAPINumDawgs(TessBaseAPI* api);
void TessBaseAPIReadDebugConfigFile(TessBaseAPI* api, const char* name);
void TessBaseAPISetMinOrientationMargin(TessBaseAPI* api, double margin);
void TessBaseAPISetOutputName(TessBaseAPI* api, const char* name);
int TessResultIteratorSymbolIsDropcap(const TessIterator* iterator);
int TessResultIteratorSymbolIsSubscript(const TessIterator* iterator);
int TessResultIteratorSymbolIsSuperscript(const TessIterator* iterator);
int TessResultIteratorWordIsFromDictionary(const TessIterator* iterator);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
