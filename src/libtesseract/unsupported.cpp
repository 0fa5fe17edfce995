// The functions for parts of Tesseract that Recto lacks or does not show. A client loads only if
// all are there. Each gives what Tesseract gives on failure, or when it has nothing.
#include "libtesseract/boundary.hpp"

int TessBaseAPIAdaptToWordStr(TessBaseAPI*, int, const char*) { return 0; }
void TessBaseAPIClearAdaptiveClassifier(TessBaseAPI*) {}
void TessBaseAPIClearPersistentCache(TessBaseAPI*) {}
const char* TessBaseAPIGetUnichar(TessBaseAPI*, int) { return "__INVALID_UNICHAR__"; }
int TessBaseAPIIsValidWord(TessBaseAPI*, const char*) { return 0; }
int TessBaseAPINumDawgs(TessBaseAPI*) { return 0; }
void TessBaseAPIReadDebugConfigFile(TessBaseAPI*, const char*) {}
void TessBaseAPISetMinOrientationMargin(TessBaseAPI*, double) {}
void TessBaseAPISetOutputName(TessBaseAPI*, const char*) {}
int TessResultIteratorSymbolIsDropcap(const TessIterator*) { return 0; }
int TessResultIteratorSymbolIsSubscript(const TessIterator*) { return 0; }
int TessResultIteratorSymbolIsSuperscript(const TessIterator*) { return 0; }
int TessResultIteratorWordIsFromDictionary(const TessIterator*) { return 0; }

size_t TessBaseAPIGetOpenCLDevice(TessBaseAPI*, void** device) {
  recto::libtesseract::store(device, nullptr);
  return 0;
}
