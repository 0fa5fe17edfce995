// The stand-in's functions, linked statically so that the sanitizers watch them.
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "image/leptonica.hpp"
#include "libtesseract/capi.h"
#include "support/canvas.hpp"
#include "support/check.hpp"
#include "support/models.hpp"
#include "support/pages.hpp"
#include "support/scratch.hpp"

namespace recto::test {
namespace {

namespace fs = std::filesystem;

constexpr char whole_text[] = "Quay seven is open\nfrom 1200 today\n\nSecond block here\n";

std::string taken(char* text) {
  ck_assert_ptr_nonnull(text);
  std::string copy = text;
  TessDeleteText(text);
  return copy;
}

std::string contents(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

// A handle that has the page, in an empty folder. Its messages go to the file "log".
struct Client {
  Client() {
    fs::current_path(scratch.path());
    Canvas canvas(700, 420);
    canvas.text("Quay seven is open\nfrom 1200 today", {30, 30});
    last_line = canvas.text("Second block here", {30, 300});
    canvas.write_png("page.png");
    grey = canvas.raster().luma;
    ck_assert_int_eq(TessBaseAPIInit3(api, nullptr, "eng"), 0);
    ck_assert(TessBaseAPISetVariable(api, "debug_file", "log"));
    TessBaseAPISetPageSegMode(api, 3);
    TessBaseAPISetImage(api, grey.row(0), grey.width(), grey.height(), 1, int(grey.stride()));
  }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() { TessBaseAPIDelete(api); }

  [[nodiscard]] std::string text() const { return taken(TessBaseAPIGetUTF8Text(api)); }

  Scratch scratch;
  TessBaseAPI* api = TessBaseAPICreate();
  Plane grey;
  Box last_line;
};

Box box_at(BOXA* boxes, int index) {
  int left = 0, top = 0, width = 0, height = 0;
  ck_assert_int_eq(boxaGetBoxGeometry(boxes, index, &left, &top, &width, &height), 0);
  return {left, top, left + width, top + height};
}

TEST(pixels_of_each_size_are_read_and_given_back) {
  const Client client;
  const int width = client.grey.width();
  for (const int size : {0, 3, 4}) {
    const int stride = width * 4 + 3;
    std::vector<uint8_t> pixels(size_t(stride) * client.grey.height());  // Any alpha stays 0.
    for (int y = 0; y < client.grey.height(); ++y) {
      for (int x = 0; x < width; ++x) {
        const uint8_t level = client.grey.row(y)[x];
        if (size > 0) std::fill_n(&pixels[y * stride + x * size], 3, level);
        if (size == 0 && level > 127) pixels[y * stride + x / 8] |= 0x80 >> x % 8;
      }
    }
    TessBaseAPISetImage(client.api, pixels.data(), width, client.grey.height(), size, stride);
    ASSERT_TEXT(client.text(), whole_text);
    PIX* const lent = TessBaseAPIGetInputImage(client.api);
    ck_assert_int_eq(pixGetDepth(lent), size == 0 ? 1 : 32);
    TessBaseAPISetImage2(client.api, lent);
    ASSERT_TEXT(client.text(), whole_text);
  }
}

TEST(a_pix_brings_its_resolution_and_may_have_a_palette) {
  const Client client;
  const PixPtr page(pixRead("page.png"));
  const PixPtr palette(pixConvertTo8(page.get(), 1));
  ck_assert_ptr_nonnull(pixGetColormap(palette.get()));
  pixSetResolution(palette.get(), 200, 200);
  TessBaseAPISetImage2(client.api, palette.get());
  ck_assert_int_eq(TessBaseAPIGetSourceYResolution(client.api), 200);
  ASSERT_TEXT(client.text(), whole_text);
  TessBaseAPISetSourceResolution(client.api, 150);
  ASSERT_CONTAINS(taken(TessBaseAPIGetHOCRText(client.api, 0)), "scan_res 150 150");
}

TEST(a_bad_image_does_not_leave_the_last_text) {
  const Client client;
  ASSERT_TEXT(client.text(), whole_text);
  TessBaseAPISetImage(client.api, client.grey.row(0), 700, 420, 3, 700);
  ck_assert_ptr_null(TessBaseAPIGetUTF8Text(client.api));
  ck_assert_ptr_null(TessBaseAPIGetIterator(client.api));
  ck_assert_int_eq(TessBaseAPIRecognize(client.api, nullptr), -1);
  int* const confidences = TessBaseAPIAllWordConfidences(client.api);
  ck_assert_int_eq(confidences[0], -1);
  TessDeleteIntArray(confidences);
  ASSERT_CONTAINS(contents("log"), "700 x 420 pixels of 3 bytes, in rows of 700, are no image");
}

TEST(a_variable_takes_effect_after_init_and_after_reading) {
  const Client client;
  ASSERT_TEXT(client.text(), whole_text);
  ck_assert(!TessBaseAPISetVariable(client.api, "tessedit_char_whitelis", "0"));
  ck_assert(TessBaseAPISetVariable(client.api, "tessedit_char_blacklist", "Q"));
  ck_assert(client.text().find('Q') == std::string::npos);
  TessBaseAPIReadConfigFile(client.api, "digits");
  ASSERT_CONTAINS(client.text(), "1200");
  ck_assert(client.text().find_first_not_of("0123456789-. \n") == std::string::npos);
}

TEST(a_model_in_memory_is_loaded_again_for_new_variables) {
  const Client client;
  fs::create_directory("temporary");
  setenv("TMPDIR", fs::absolute("temporary").c_str(), 1);
  const std::string model = contents(installed_model_path("deu"));
  const auto init = [&](size_t size) {
    return TessBaseAPIInit5(client.api, model.data(), int(size), "mine", 1, nullptr, 0, nullptr,
                            nullptr, 0, 0);
  };
  ck_assert_int_eq(init(model.size() / 2), -1);
  ck_assert_int_eq(init(model.size()), 0);
  TessBaseAPISetVariable(client.api, "tessedit_char_blacklist", "#");
  ASSERT_CONTAINS(client.text(), "1200");
  TessIterator* const word = TessBaseAPIGetIterator(client.api);
  ASSERT_TEXT(TessResultIteratorWordRecognitionLanguage(word), "mine");
  TessResultIteratorDelete(word);
  ck_assert(fs::is_empty("temporary"));
}

TEST(a_rectangle_is_read_alone) {
  const Client client;
  TessBaseAPISetRectangle(client.api, 20, 280, 6000, 8000);
  ASSERT_TEXT(client.text(), "Second block here\n");
  const PixPtr ink(TessBaseAPIGetThresholdedImage(client.api));
  ck_assert_int_eq(pixGetWidth(ink.get()), 680);
  for (const int raw : {0, 1}) {
    PIXA* images = nullptr;
    BOXA* boxes = TessBaseAPIGetTextlines1(client.api, raw, 0, &images, nullptr, nullptr);
    const Box line = client.last_line;
    const Box moved{line.left - 20, line.top - 280, line.right - 20, line.bottom - 280};
    ASSERT_NEAR(box_at(boxes, 0), raw != 0 ? line : moved, 3);
    const PixPtr image(pixaGetPix(images, 0, L_CLONE));
    ck_assert_int_eq(pixGetDepth(image.get()), raw != 0 ? 8 : 1);
    ck_assert_int_eq(pixGetWidth(image.get()), box_at(boxes, 0).width());
    int pixels = 0;
    if (raw == 0) pixCountPixels(image.get(), &pixels, nullptr);
    ck_assert(raw != 0 || (pixels > line.width() * 3 && pixels < line.width() * line.height() / 2));
    boxaDestroy(&boxes);
    pixaDestroy(&images);
  }
}

TEST(fragments_have_no_header_and_no_footer) {
  const Client client;
  const std::string hocr = taken(TessBaseAPIGetHOCRText(client.api, 2));
  ck_assert(hocr.starts_with("  <div class='ocr_page' id='page_3'") && hocr.ends_with("</div>\n"));
  ck_assert(taken(TessBaseAPIGetTsvText(client.api, 2)).starts_with("1\t3\t0\t0\t0\t0\t0\t0\t700"));
  for (const auto getter : {TessBaseAPIGetAltoText, TessBaseAPIGetPAGEText}) {
    const std::string xml = taken(getter(client.api, 0));
    ck_assert(xml.substr(xml.find('<')).starts_with("<Page ") && xml.ends_with("</Page>\n"));
    ASSERT_CONTAINS(xml, "Quay");
  }
}

TEST(an_iterator_outlasts_its_handle_and_has_rules_after_the_text) {
  TessIterator* place = nullptr;
  {
    const Client client;
    Canvas canvas(700, 300);
    canvas.fill({20, 30, 680, 34});
    canvas.text("Quay seven is open", {30, 120});
    const Plane grey = canvas.raster().luma;
    TessBaseAPISetImage(client.api, grey.row(0), 700, 300, 1, int(grey.stride()));
    place = TessBaseAPIAnalyseLayout(client.api);
  }
  ASSERT_TEXT(taken(TessResultIteratorGetUTF8Text(place, TESS_WORD)), "Quay");
  ck_assert(TessPageIteratorNext(place, TESS_BLOCK));
  ck_assert_int_eq(TessPageIteratorBlockType(place), TESS_HORIZONTAL_RULE);
  ck_assert_ptr_null(TessResultIteratorGetUTF8Text(place, TESS_WORD));
  TessPageIteratorBegin(place);
  ck_assert(!TessPageIteratorNext(place, TESS_LINE));
  TessPageIteratorDelete(place);
}

TEST(headings_and_list_items_are_told) {
  const Client client;
  Canvas canvas(1100, 800);
  canvas.text("Harbour Rules", {60, 50}, {.font = "DejaVu Serif Bold", .size = 56});
  canvas.text(
      "The harbour office opens early on market days and keeps a written record of every boat "
      "that enters. Masters must do these things before they unload:",
      {60, 240}, {.size = 28, .width = 960});
  canvas.text("1. Report to the office\n2. Pay the dues\n3. Show the papers", {100, 420},
              {.size = 28, .line_spacing = 1.4});
  const Plane grey = canvas.raster().luma;
  TessBaseAPISetImage(client.api, grey.row(0), 1100, 800, 1, int(grey.stride()));
  TessIterator* const place = TessBaseAPIAnalyseLayout(client.api);
  std::string roles;
  do {
    int is_item = -1;
    TessPageIteratorParagraphInfo(place, nullptr, &is_item, nullptr, nullptr);
    roles += is_item == 1 ? 'L' : TessPageIteratorBlockType(place) == TESS_HEADING_TEXT ? 'H' : 'P';
  } while (TessPageIteratorNext(place, TESS_PARAGRAPH) != 0);
  ASSERT_TEXT(roles, "HPLLL");
  TessPageIteratorDelete(place);
}

TEST(a_monitor_hears_of_progress_and_can_cancel) {
  const Client client;
  TessMonitor* const monitor = TessMonitorCreate();
  int calls = 0;
  TessMonitorSetCancelThis(monitor, &calls);
  TessMonitorSetProgressFunc(monitor, [](TessMonitor* self, int, int, int, int) {
    return ++*static_cast<int*>(TessMonitorGetCancelThis(self)) > 0;
  });
  ck_assert_int_eq(TessBaseAPIRecognize(client.api, monitor), 0);
  ck_assert(calls > 1 && TessMonitorGetProgress(monitor) == 100);
  TessMonitorSetCancelFunc(monitor, [](void*, int) { return true; });
  ck_assert_int_eq(TessBaseAPIRecognize(client.api, monitor), -1);
  ck_assert_ptr_null(TessBaseAPIGetIterator(client.api));
  TessMonitorDelete(monitor);
}

TEST(a_list_is_written_by_each_renderer_past_a_bad_line) {
  const Client client;
  std::ofstream("list") << "page.png\nmissing.png\npage.png\n";
  TessRenderer* const text = TessTextRendererCreate("out");
  TessResultRendererInsert(text, TessHOcrRendererCreate("out"));
  TessResultRendererInsert(text, TessPDFRendererCreate("out", nullptr, 0));
  ck_assert(!TessBaseAPIProcessPages(client.api, "list", nullptr, 0, text));
  ASSERT_CONTAINS(contents("log"), "missing.png");
  ASSERT_TEXT(contents("out.txt"), whole_text + std::string("\f") + whole_text);
  ASSERT_CONTAINS(contents("out.hocr"), "id='page_3'");
  ASSERT_CONTAINS(contents("out.pdf"), "%%EOF");
  TessDeleteResultRenderer(text);
}

TEST(a_renderer_keeps_every_page_that_it_was_given) {
  const Client client;
  TessRenderer* const text = TessTextRendererCreate("out");
  ck_assert(TessBaseAPIProcessPages(client.api, "page.png", nullptr, 0, text));
  ck_assert(TessBaseAPIProcessPages(client.api, "page.png", nullptr, 0, text));
  const PixPtr page(pixRead("page.png"));
  ck_assert(TessBaseAPIProcessPage(client.api, page.get(), 0, "page.png", nullptr, 0, text));
  TessDeleteResultRenderer(text);
  std::string thrice;
  for (int n = 0; n < 3; ++n) thrice += whole_text;
  ASSERT_TEXT(contents("out.txt"), thrice);
}

TEST(a_renderer_spares_an_older_file_and_a_scan) {
  const Client client;
  std::ofstream("out.txt") << "older";
  std::ofstream("scan.pdf") << "%PDF-1.4";
  TessRenderer* const text = TessTextRendererCreate("out");
  TessRenderer* const pdf = TessPDFRendererCreate("scan", nullptr, 0);
  ck_assert(!TessBaseAPIProcessPages(client.api, "missing.png", nullptr, 0, text));
  ck_assert(!TessBaseAPIProcessPages(client.api, "page.png", nullptr, 0, pdf));
  TessDeleteResultRenderer(text);
  TessDeleteResultRenderer(pdf);
  ASSERT_TEXT(contents("out.txt") + contents("scan.pdf"), "older%PDF-1.4");
  ASSERT_CONTAINS(contents("log"), "set recto_force to 1");
}

TEST(a_handle_works_after_fork) {
  const Client client;
  ASSERT_TEXT(client.text(), whole_text);
  const pid_t child = fork();
  if (child == 0) {
    TessBaseAPISetPageSegMode(client.api, 4);
    const bool is_read = client.text().starts_with("Quay seven");
    TessBaseAPIEnd(client.api);
    _exit(is_read ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  ck_assert_int_eq(status, 0);
}

}  // namespace
}  // namespace recto::test
