#include "output/pdf/pdf.hpp"

#include <utility>

#include "config.h"
#include "image/image.hpp"
#include "output/lines.hpp"
#include "output/pdf/font.hpp"
#include "output/pdf/picture.hpp"
#include "output/pdf/text_layer.hpp"
#include "output/timestamp.hpp"

namespace recto::pdf {
namespace {

// An image fills the unit square, with its first row at the top.
std::string paint_picture(const Page& page, const Sheet& sheet) {
  const Vector origin = sheet({0, page.size.y});
  return "q " + lengths(sheet(page.size) - origin) + ' ' + lengths(sheet({0, 0}) - origin) + ' ' +
         lengths(origin) + " cm/Im1 Do Q\n";
}

// How many more lines run from right to left than do not.
int64_t right_to_left_lead(const Page& page) {
  int64_t lead = 0;
  for_each_line(page, [&](const Line& /*line*/, const Paragraph& paragraph) {
    lead += paragraph.direction == Direction::right_to_left ? 1 : -1;
  });
  return lead;
}

class PdfWriter final : public Writer {
 public:
  PdfWriter(WriterOptions options, bool with_pictures)
      : options_(std::move(options)), with_pictures_(with_pictures) {}

  void begin(std::string& out) override {
    objects_.begin(options_.comment, out);
    tree_ = objects_.new_number();
    font_ = add_font(objects_, out);
  }

  void add(const Page& page, const PageSource& source, std::string& out) override {
    const Sheet sheet(page, options_);
    std::string resources = "/Font<<" + std::string(font_resource) + ' ' + reference(font_) + ">>";
    std::string content;
    if (with_pictures_) {
      resources += "/XObject<</Im1 " + reference(add_picture(page, source, out)) + ">>";
      content = paint_picture(page, sheet);
    }
    const int contents = objects_.new_number();
    objects_.add_deflated(contents, "", content + text_layer(page, sheet), out);
    const int number = objects_.new_number();
    objects_.add(number,
                 "<</Type/Page/Parent " + reference(tree_) + "/MediaBox[0 0 " +
                     lengths(sheet.size()) + "]/Resources<<" + resources + ">>/Contents " +
                     reference(contents) + ">>",
                 out);
    pages_ += reference(number) + '\n';
    ++page_count_;
    right_to_left_lead_ += right_to_left_lead(page);
  }

  void end(std::string& out) override {
    objects_.add(tree_,
                 "<</Type/Pages/Count " + std::to_string(page_count_) + "/Kids[\n" + pages_ + "]>>",
                 out);
    const int catalogue = objects_.new_number();
    // Chrome takes the order of the words in a line from this.
    const char* const direction =
        right_to_left_lead_ > 0 ? "/ViewerPreferences<</Direction/R2L>>" : "";
    objects_.add(catalogue, "<</Type/Catalog/Pages " + reference(tree_) + direction + ">>", out);
    const int info = objects_.new_number();
    const std::string title = options_.title.empty() ? "" : "/Title" + text_string(options_.title);
    objects_.add(info,
                 "<</Producer(" PACKAGE_STRING ")/CreationDate(" + timestamp("D:%Y%m%d%H%M%SZ") +
                     ')' + title + ">>",
                 out);
    objects_.end(catalogue, info, out);
  }

 private:
  int add_picture(const Page& page, const PageSource& source, std::string& out) {
    const CompressedPage picture = compress_page(*source.image, source.index, source.limits);
    if (picture.size != page.size) {
      throw Error(Status::argument,
                  source.image->name() +
                      ": the page was not read from this image; pass the one that it was");
    }
    const int number = objects_.new_number();
    objects_.add_stream(number, picture_entries(picture), picture.data.bytes(), out);
    return number;
  }

  WriterOptions options_;
  bool with_pictures_;
  ObjectWriter objects_;
  int tree_ = 0;
  int font_ = 0;
  std::string pages_;  // References to them.
  int page_count_ = 0;
  int64_t right_to_left_lead_ = 0;
};

}  // namespace
}  // namespace recto::pdf

namespace recto {

std::unique_ptr<Writer> make_pdf_writer(const WriterOptions& options) {
  return std::make_unique<pdf::PdfWriter>(options, true);
}

std::unique_ptr<Writer> make_text_only_pdf_writer(const WriterOptions& options) {
  return std::make_unique<pdf::PdfWriter>(options, false);
}

}  // namespace recto
