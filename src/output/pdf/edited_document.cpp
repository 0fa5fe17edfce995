#include "output/pdf/edited_document.hpp"

#include <exception>
#include <filesystem>
#include <utility>

#include "base/byte_reader.hpp"
#include "base/text.hpp"
#include "output/escape.hpp"
#include "output/lines.hpp"
#include "output/pdf/text_layer.hpp"
#include "pdf/document.hpp"

namespace recto::pdf {
namespace {

// Not /f-0-, which cairo gives to fonts that are shown.
constexpr char font_prefix[] = "/RectoText";

// Keeps exceptions out of libqpdf, which also writes from destructors. After one, it runs nothing.
class Callbacks {
 public:
  template <typename Action>
  void run(const Action& action) noexcept {
    try {
      if (!thrown_) action();
    } catch (...) {
      thrown_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  std::exception_ptr thrown_;
};

std::vector<Rectangle> in_user_space(std::span<const Box> boxes, const Page& page) {
  std::vector<Rectangle> rectangles;
  for (const Box& b : boxes) {
    const Rectangle pixels{double(b.left), double(b.top), double(b.right), double(b.bottom)};
    rectangles.push_back(pixels.mapped(page.to_user_space));
  }
  return rectangles;
}

TextLayer layer_for(const Page& page, Fonts& fonts) {
  TextLayer layer;
  layer.content = text_layer(page, PageGeometry(page), fonts, {.recognised_only = true});
  layer.fonts = fonts.resources();
  std::vector<Box> lines;
  for_each_line(page, [&](const Line& line, const Paragraph& /*paragraph*/) {
    if (std::ranges::any_of(line.words, &Word::from_pdf)) return;
    lines.push_back(line.box.grown(line.x_height / 2, line.x_height / 2));
  });
  layer.lines = in_user_space(lines, page);
  layer.replaces_own_text = page.ignored_own_text;
  if (!page.regions.empty()) layer.read = in_user_space(page.regions, page);
  // An older layer may have text that a damaged image has lost.
  if (std::ranges::count(page.warnings, WarningKind::damaged_image, &Warning::kind) > 0) {
    layer.read = layer.lines;
  }
  return layer;
}

}  // namespace

EditedDocument::EditedDocument(Image image, const WriterOptions& options)
    : image_(std::move(image)),
      options_(options),
      fonts_(font_prefix, [this](const std::string& entries, std::span<const uint8_t> data) {
        int number = 0;
        check(editor_->add_object(entries, data, number));
        return number;
      }) {
  const Document& document = *document_of(image_);
  check(qpdf_module().open_editor(view_of(document.file()), document.password(), editor_));
}

void EditedDocument::check(Failure failure) const {
  with_file_named(image_.name(), 0, [&] {
    document_of(image_)->file().check_whole();
    throw_if(std::move(failure));
  });
}

void EditedDocument::refuse(std::string cause, std::string remedy) const {
  throw Error(Status::unsupported, std::move(cause), std::move(remedy)).in_file(image_.name());
}

bool EditedDocument::is(const Image& image) const {
  return document_of(image) == document_of(image_);
}

std::string EditedDocument::page_boxes(int index) const {
  std::string boxes;
  check(editor_->page_boxes(index, boxes));
  return boxes;
}

const Guarantees& EditedDocument::guarantees() {
  if (!guarantees_) check(editor_->find_guarantees(guarantees_.emplace()));
  return *guarantees_;
}

// Even an update that is only appended makes viewers report that a signed page has been altered.
void EditedDocument::check_unsigned() {
  if (!guarantees().is_signed) return;
  refuse("the PDF is signed, and any change would break its signature",
         "write the text to a file of its own, such as txt or pdf-text, or use an unsigned copy");
}

void EditedDocument::add_text(const Page& page, const PageSource& source) {
  if (options_.pdfa && !guarantees().is_pdfa) {
    refuse("the PDF is not PDF/A, and adding text cannot make it so",
           "convert it first, as with Ghostscript's -dPDFA, or do not ask for PDF/A");
  }
  const TextLayer layer = layer_for(page, fonts_);
  // A signed file may keep its older layer where nothing would take its place.
  if (layer.content.empty() && guarantees().is_signed) return;
  check_unsigned();
  check(editor_->set_text_layer(source.index, layer, source.limits));
}

void EditedDocument::check_joinable() {
  check_unsigned();
  if (guarantees().is_encrypted) {
    refuse("the PDF is encrypted, and would not stay so if it were joined to other inputs",
           "give it an output of its own, or decrypt it first");
  }
  if (options_.pdfa) {
    refuse("a PDF that is joined to other inputs does not stay PDF/A",
           "give it an output of its own, or do not ask for PDF/A");
  }
}

void EditedDocument::save(const std::function<void(std::string_view)>& write) {
  if (!options_.title.empty()) {
    check_unsigned();
    check(editor_->set_title(text_string(options_.title), xml_escaped(options_.title)));
  }
  if (guarantees().is_signed) {  // And so unchanged.
    constexpr uint64_t step = 1 << 20;
    const InputFile& file = document_of(image_)->file();
    for (uint64_t at = 0; at < file.size(); at += step) {
      const auto part = with_file_named(image_.name(), 0, [&] { return file.bytes(at, step); });
      write(as_text(part.bytes()));
    }
    return;
  }
  Callbacks callbacks;
  Failure failure = editor_->save(
      options_.comment, [&](std::string_view bytes) { callbacks.run([&] { write(bytes); }); });
  callbacks.rethrow();
  check(std::move(failure));
}

std::string EditedDocument::join(NewDocument& document, const std::function<void()>& written) {
  check_joinable();
  Callbacks callbacks;
  const ObjectSink sink{
      .new_number = [&] { return document.objects().new_number(); },
      .write =
          [&](int number, std::string_view body, const std::span<const uint8_t>* stream) {
            callbacks.run([&] {
              document.objects().write(number, body, stream);
              written();
            });
          }};
  const std::string title = text_string(std::filesystem::path(image_.name()).stem().string());
  std::vector<std::string> lost;
  Failure failure = editor_->join(title, sink, document.parts(), lost);
  callbacks.rethrow();
  check(std::move(failure));
  if (lost.empty()) return {};
  return describe({.cause = "joining it to other inputs leaves out its " + joined(lost, ", "),
                   .remedy = "give it an output of its own to keep everything",
                   .file = image_.name()});
}

}  // namespace recto::pdf
