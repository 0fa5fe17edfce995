// The part of PDFium's C interface that we call. pypdfium2 ships the library without headers.
#pragma once

#include <cstddef>

extern "C" {

struct PdfiumBitmap;
struct PdfiumDocument;
struct PdfiumFont;
struct PdfiumForm;
struct PdfiumObject;
struct PdfiumPage;
struct PdfiumText;

struct PdfiumMatrix {
  float a, b, c, d, e, f;
};

struct PdfiumRectangle {
  float left, top, right, bottom;
};

struct PdfiumFormCallbacks {
  int version = 1;
  void* functions[64] = {};  // More than any version has.
};

// NOLINTBEGIN(readability-identifier-naming)
void FPDF_InitLibrary();
PdfiumDocument* FPDF_LoadMemDocument64(const void* bytes, size_t size, const char* password);
PdfiumForm* FPDFDOC_InitFormFillEnvironment(PdfiumDocument*, PdfiumFormCallbacks*);
void FORM_OnAfterLoadPage(PdfiumPage*, PdfiumForm*);

PdfiumPage* FPDF_LoadPage(PdfiumDocument*, int index);
float FPDF_GetPageWidthF(PdfiumPage*);
float FPDF_GetPageHeightF(PdfiumPage*);
int FPDF_PageToDevice(PdfiumPage*, int left, int top, int width, int height, int turns, double x,
                      double y, int* device_x, int* device_y);
int FPDFPage_GetAnnotCount(PdfiumPage*);
int FPDFPage_Flatten(PdfiumPage*, int for_print);
int FPDFPage_CountObjects(PdfiumPage*);
PdfiumObject* FPDFPage_GetObject(PdfiumPage*, int index);

int FPDFPageObj_GetType(PdfiumObject*);
int FPDFFormObj_CountObjects(PdfiumObject*);
PdfiumObject* FPDFFormObj_GetObject(PdfiumObject*, unsigned long index);
PdfiumBitmap* FPDFImageObj_GetBitmap(PdfiumObject*);
int FPDFTextObj_GetTextRenderMode(PdfiumObject*);
PdfiumFont* FPDFTextObj_GetFont(PdfiumObject*);
int FPDFFont_GetIsEmbedded(PdfiumFont*);

PdfiumBitmap* FPDFBitmap_CreateEx(int width, int height, int format, void* pixels, int stride);
void FPDFBitmap_Destroy(PdfiumBitmap*);
void FPDF_RenderPageBitmapWithMatrix(PdfiumBitmap*, PdfiumPage*, const PdfiumMatrix*,
                                     const PdfiumRectangle* clip, int flags);
void FPDF_FFLDraw(PdfiumForm*, PdfiumBitmap*, PdfiumPage*, int left, int top, int width, int height,
                  int turns, int flags);

PdfiumText* FPDFText_LoadPage(PdfiumPage*);
int FPDFText_CountChars(PdfiumText*);
unsigned FPDFText_GetUnicode(PdfiumText*, int index);
int FPDFText_IsGenerated(PdfiumText*, int index);
int FPDFText_IsHyphen(PdfiumText*, int index);
int FPDFText_HasUnicodeMapError(PdfiumText*, int index);
PdfiumObject* FPDFText_GetTextObject(PdfiumText*, int index);
double FPDFText_GetFontSize(PdfiumText*, int index);
int FPDFText_GetMatrix(PdfiumText*, int index, PdfiumMatrix*);
int FPDFText_GetCharOrigin(PdfiumText*, int index, double* x, double* y);
int FPDFText_GetCharBox(PdfiumText*, int index, double* left, double* right, double* bottom,
                        double* top);
int FPDFText_GetLooseCharBox(PdfiumText*, int index, PdfiumRectangle*);
// NOLINTEND(readability-identifier-naming)
}
