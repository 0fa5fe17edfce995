#include "output/pdf/new_document.hpp"

#include <algorithm>

#include "config.h"
#include "image/image.hpp"
#include "model/language_codes.hpp"
#include "output/lines.hpp"
#include "output/pdf/pdfa.hpp"
#include "output/pdf/picture.hpp"
#include "output/pdf/text_layer.hpp"
#include "output/timestamp.hpp"

namespace recto::pdf {
namespace {

// OCRmyPDF looks for the font /f-0-0.
constexpr char font_prefix[] = "/f-0-";

// An image fills the unit square, with its first row at the top.
std::string paint_picture(const Page& page, const PageGeometry& geometry) {
  const Vector origin = geometry({0, page.size.y});
  return "q " + lengths(geometry(page.size) - origin) + ' ' + lengths(geometry({0, 0}) - origin) +
         ' ' + lengths(origin) + " cm/Im1 Do Q\n";
}

std::string media_box(const Page& page, const WriterOptions& options) {
  return "/MediaBox[0 0 " + lengths(page_size(page, options)) + ']';
}

// From ISO 8601 in UTC.
std::string pdf_date(std::string date) {
  std::erase_if(date, [](char c) { return c == '-' || c == ':' || c == 'T'; });
  return "(D:" + date + ')';
}

// Screen readers choose their voice by it.
std::string language_entry(const std::map<std::string, int>& pages) {
  const auto most =
      std::ranges::max_element(pages, {}, [](const auto& each) { return each.second; });
  const std::string tag(most == pages.end() ? "" : code_of_language(most->first));
  return tag.empty() ? "" : "/Lang(" + tag + ')';
}

}  // namespace

NewDocument::NewDocument(const WriterOptions& options)
    : options_(options),
      objects_(options.comment),
      fonts_(font_prefix, [this](const std::string& entries, std::span<const uint8_t> data) {
        return data.empty() ? objects_.add_dictionary(entries) : objects_.add_stream(entries, data);
      }) {
  parts_.page_tree = objects_.new_number();
}

void NewDocument::add_image_page(const Page& page, const PageSource& source) {
  const PageGeometry geometry(page, options_);
  fonts_.use(0);
  const int picture = add_picture(page, source);
  add_page(page, media_box(page, options_),
           paint_picture(page, geometry) + text_layer(page, geometry, fonts_, {}),
           "/XObject<</Im1 " + reference(picture) + ">>");
}

// OCRmyPDF, which asks for the stored frame, keeps one font of the first page, even a blank one.
void NewDocument::add_text_page(const Page& page, const std::string& boxes) {
  const PageGeometry geometry = boxes.empty() ? PageGeometry(page, options_) : PageGeometry(page);
  fonts_.use(0);
  add_page(page, boxes.empty() ? media_box(page, options_) : boxes,
           text_layer(page, geometry, fonts_, {.one_font = options_.stored_frame}), "");
}

void NewDocument::add_page(const Page& page, const std::string& boxes, const std::string& content,
                           const std::string& more_resources) {
  const int contents = objects_.add_stream("/Filter/FlateDecode", flate_encoded(content));
  parts_.pages.push_back(objects_.add_dictionary(
      "/Type/Page/Parent " + reference(parts_.page_tree) + boxes + "/Resources<</Font<<" +
      fonts_.resources() + ">>" + more_resources + ">>/Contents " + reference(contents)));
  for_each_line(page, [&](const Line& /*line*/, const Paragraph& paragraph) {
    right_to_left_lead_ += paragraph.direction == Direction::right_to_left ? 1 : -1;
  });
  if (!page.language.empty()) ++pages_by_language_[page.language];
}

int NewDocument::add_picture(const Page& page, const PageSource& source) {
  const CompressedPage picture = compress_page(*source.image, source.index, source.limits);
  if (picture.size != page.size) {
    throw Error(Status::argument, "the page was not read from this image",
                "pass the one that it was")
        .in_file(source.image->name());
  }
  const std::string cmyk_space =
      options_.pdfa && is_cmyk(picture) ? add_pdfa_cmyk_space(objects_) : "/DeviceCMYK";
  return objects_.add_stream(picture_entries(picture, cmyk_space), picture.data.bytes());
}

// Each PDF's bookmarks go under one with its name.
std::string NewDocument::add_bookmarks() {
  const std::vector<JoinedParts::Bookmark>& items = parts_.bookmarks;
  const int root = objects_.new_number();
  for (size_t i = 0; i < items.size(); ++i) {
    std::string entries = items[i].entries + "/Parent " + reference(root);
    if (i > 0) entries += "/Prev " + reference(items[i - 1].number);
    if (i + 1 < items.size()) entries += "/Next " + reference(items[i + 1].number);
    objects_.write(items[i].number, "<<" + entries + ">>");
  }
  objects_.write(root, "<</Type/Outlines/First " + reference(items.front().number) + "/Last " +
                           reference(items.back().number) + "/Count " +
                           std::to_string(items.size()) + ">>");
  return "/Outlines " + reference(root);
}

std::string NewDocument::joined_entries() {
  std::string entries;
  if (parts_.version > "1.5") entries += "/Version/" + parts_.version;
  if (!parts_.bookmarks.empty()) entries += add_bookmarks();
  if (!parts_.attachments.empty()) {
    entries += "/Names<</EmbeddedFiles<</Names[";
    for (const auto& [name, entry] : parts_.attachments) entries += entry;
    entries += "]>>>>";
  }
  if (!parts_.fields.empty()) {
    entries += "/AcroForm<<" + parts_.form_defaults + "/Fields[" + parts_.fields + "]>>";
  }
  if (!parts_.layers.empty()) {
    entries += "/OCProperties<</OCGs[" + parts_.layers + "]/D<</Order[" + parts_.layers + "]/OFF[" +
               parts_.hidden_layers + "]/AS[" + parts_.layer_usage + "]>>>>";
  }
  return entries;
}

void NewDocument::end() {
  std::string pages;
  for (const int page : parts_.pages) pages += reference(page) + '\n';
  objects_.write(parts_.page_tree, "<</Type/Pages/Count " + std::to_string(parts_.pages.size()) +
                                       "/Kids[\n" + pages + "]>>");

  const std::string created = timestamp();
  std::string catalogue = "/Type/Catalog/Pages " + reference(parts_.page_tree) + joined_entries();
  // Chrome takes the order of the words in a line from this.
  if (right_to_left_lead_ > 0) catalogue += "/ViewerPreferences<</Direction/R2L>>";
  catalogue += language_entry(pages_by_language_);
  if (options_.pdfa) catalogue += add_pdfa_objects(objects_, options_.title, created);
  const int root = objects_.add_dictionary(catalogue);

  std::string info = "/Producer(" PACKAGE_STRING ")/CreationDate" + pdf_date(created);
  if (!options_.title.empty()) info += "/Title" + text_string(options_.title);
  objects_.end(root, objects_.add_dictionary(info));
}

}  // namespace recto::pdf
