// Include this before any header of libqpdf.
#pragma once

#define POINTERHOLDER_TRANSITION 4  // Leaves out a deprecated class, and a warning about it.

#include <qpdf/DLL.h>

// A private class of libqpdf 11.3 holds a vector of an incomplete type, which Clang rejects in
// C++20. Only libqpdf itself uses that member, so here it is declared as a function.
#if QPDF_MAJOR_VERSION == 11 && QPDF_MINOR_VERSION == 3 && defined(__clang__)
#define elements elements()
#include <qpdf/JSON.hh>
#undef elements
#endif

#include <qpdf/BufferInputSource.hh>
#include <qpdf/Pl_Buffer.hh>
#include <qpdf/QPDF.hh>
#include <qpdf/QPDFExc.hh>
#include <qpdf/QPDFObjectHandle.hh>
#include <qpdf/QPDFWriter.hh>
#include <qpdf/QUtil.hh>
