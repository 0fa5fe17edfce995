#include "pdf/parser.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "pdf/qpdf/cut_out.hpp"
#include "pdf/qpdf/font_style.hpp"
#include "pdf/qpdf/interpreter.hpp"
#include "pdf/qpdf/open.hpp"
#include "pdf/qpdf/scan.hpp"

namespace recto::pdf {
namespace {

// Whether Poppler has to find glyphs or a character map for it on the system.
bool needs_font_data(const Object& font) {
  const std::vector<Object> descendants = items(member(font, "/DescendantFonts"));
  if (descendants.empty()) return false;
  const Object descriptor = member(descendants[0], "/FontDescriptor");
  const std::string encoding = name_of(member(font, "/Encoding"));
  return (!encoding.empty() && !encoding.starts_with("/Identity")) ||
         (member(descriptor, "/FontFile2").isNull() && member(descriptor, "/FontFile3").isNull());
}

double scan_resolution(const PageFindings& found, const PageFrame& frame) {
  if (!(found.image_area > frame.box.area() / 2)) return 0;
  const double density = std::max(found.finest_backdrop.x * found.finest_backdrop.y,
                                  found.image_pixels / found.image_area);
  return std::sqrt(density) * 72 / frame.unit;
}

class QpdfParser final : public Parser {
 public:
  QpdfParser(FileView bytes, std::string password)
      : bytes_(std::move(bytes)), password_(std::move(password)) {
    const std::unique_ptr<QPDF> file = open_qpdf(bytes_, password_);
    for (const Object& page : file->getAllPages()) pages_.push_back(page.getObjGen());
    if (pages_.empty()) throw Error(Status::bad_image, "the PDF has no pages", "copy it again");
  }

  [[nodiscard]] int page_count() const override { return int(pages_.size()); }

  Failure parse(const PageRequest& request, PageContent& content) const override {
    return failure_of([&] {
      Budget budget(request.limits, request.deadline);
      std::optional<ScanExtraction> scan;
      content = examine(request, budget, scan);
      if (scan) content.scan = scan->finish(budget);
    });
  }

 private:
  // Starts `scan`, if the page is one. Otherwise cuts the page out.
  PageContent examine(const PageRequest& request, Budget& budget,
                      std::optional<ScanExtraction>& scan) const {
    const std::lock_guard lock(mutex_);
    PageContent content;
    const SourcePage page = load(find_page(size_t(request.page)), budget, content.damage);
    Interpreter interpreter(page.frame, budget);
    interpreter.run(page.content, page.resources);
    for (const Annotation& each : page.annotations) interpreter.draw(each, page.resources);
    const PageFindings& found = interpreter.findings();
    content.frame = page.frame;
    if (content.damage.empty()) content.damage = found.damage;
    if (found.largest_image > double(request.limits.page_pixels)) {
      const auto pixels = int64_t(std::min(found.largest_image, 1e18));
      throw Error({Limit::page_pixels, pixels, request.limits.page_pixels}, "it has an image of",
                  "scale it down");
    }
    if (!found.has_text && !found.has_graphics) return content;
    if (request.accepts_scan && found.bare_image) {
      if (scan.emplace(*found.bare_image, budget).is_possible()) return content;
      scan.reset();
    }

    const bool has_text = interpreter.mask().has_text() ||
                          std::ranges::any_of(page.annotations, &Annotation::is_value);
    content.layers = found.has_graphics ? without_text : text_mask;
    if (!request.wants_text || !has_text || found.bare_image) content.layers = appearance;
    content.cut_out = cut_out(page, interpreter.mask(), content.layers, budget);
    for (const Object& font : interpreter.mask().fonts())
      content.font_styles.push_back(style_of_font(font));
    content.scan_resolution = scan_resolution(found, page.frame);
    content.scan_density = found.finest_backdrop;
    content.needs_font_data =
        found.has_text && std::ranges::any_of(interpreter.mask().fonts(), needs_font_data);
    return content;
  }

  // libqpdf keeps every object that it has read. So the file is opened afresh now and then, but so
  // seldom that reading its index again adds little to the cost of a page.
  Object find_page(size_t index) const {
    if (!file_ || ++pages_read_ > 100 + pages_.size() / 50) {
      file_ = open_qpdf(bytes_, password_);
      pages_read_ = 0;
    }
    if (Object page = file_->getObject(pages_[index]); page.isDictionaryOfType("/Page"))
      return page;
    // As it lists the pages, libqpdf mends those that lack a type or a number, or come twice. It
    // gives them the same numbers as before only in a fresh file.
    file_ = open_qpdf(bytes_, password_);
    const std::vector<Object>& pages = file_->getAllPages();
    return index < pages.size() ? pages[index] : Object::newNull();
  }

  SourcePage load(Object dictionary, Budget& budget, std::string& damage) const {
    if (!dictionary.isDictionary()) {
      throw Error(Status::bad_image, "the page is missing from the PDF", "copy the file again");
    }
    SourcePage page{file_->getRoot(),
                    dictionary,
                    frame_of(dictionary),
                    {},
                    {inherited(dictionary, "/Resources")},
                    shown_annotations(dictionary, member(file_->getRoot(), "/AcroForm"))};
    Object contents = member(dictionary, "/Contents");
    if (contents.isNull() && contents.isIndirect()) damage = "its content is missing";
    for (const Object& stream : items(contents)) {
      if (!append_content(stream, budget, page.content)) damage = "its content cannot be decoded";
      page.content += '\n';
    }
    return page;
  }

  FileView bytes_;
  std::string password_;
  std::vector<QPDFObjGen> pages_;
  mutable std::mutex mutex_;  // libqpdf reads objects as they are needed, and is not thread-safe.
  mutable std::unique_ptr<QPDF> file_;
  mutable size_t pages_read_ = 0;
};

}  // namespace

Failure open_parser(const FileView& file, const std::string& password,
                    std::unique_ptr<Parser>& parser) {
  return failure_of([&] { parser = std::make_unique<QpdfParser>(file, password); });
}

}  // namespace recto::pdf
