// Searchable PDF. An image becomes a page with invisible text, and a PDF gains that text.
#include <optional>
#include <utility>

#include "output/formats.hpp"
#include "output/pdf/edited_document.hpp"
#include "output/pdf/new_document.hpp"
#include "output/straighten.hpp"
#include "pdf/document.hpp"

namespace recto::pdf {
namespace {

bool is_from_pdf(const PageSource& source) {
  return source.image != nullptr && document_of(*source.image) != nullptr;
}

// A PDF is held back until the next input comes, or the end. If it was the only input it is saved
// as the same document. Otherwise it is joined to a new one.
class PdfWriter final : public Writer {
 public:
  explicit PdfWriter(WriterOptions options) : options_(std::move(options)) {}

  void add(const Page& page, const PageSource& source, std::string& out) override {
    if (edited_ && !edited_->is(*source.image)) join(out);
    if (!is_from_pdf(source)) {
      if (options_.straighten) {
        const StraightPage straight = straightened(page, source);
        document().add_image_page(straight.page, {source.number, source.name, &straight.image, 0,
                                                  source.kernels, source.limits});
      } else {
        document().add_image_page(page, source);
      }
      document().objects().flush(out);
      return;
    }
    if (!edited_ && options_.straighten) {
      warnings.push_back(source.image->name() +
                         ": the pages of a PDF are kept as they are; to straighten them, take "
                         "their images out first, as with pdfimages -all");
    }
    if (!edited_) edited_ = std::make_unique<EditedDocument>(*source.image, options_);
    if (new_) edited_->check_joinable();
    edited_->add_text(page, source);
  }

  void end(std::string& out) override {
    if (edited_ && !new_) {
      edited_->save([&](std::string_view bytes) {
        out += bytes;
        drain_if_long(out);
      });
      return;
    }
    if (edited_) join(out);
    document().end();
    document().objects().flush(out);
  }

 private:
  NewDocument& document() { return new_ ? *new_ : new_.emplace(options_); }

  void drain_if_long(std::string& out) {
    if (out.size() >= size_t{1} << 16) drain(out);
  }

  void join(std::string& out) {
    std::string warning = edited_->join(document(), [&] {
      document().objects().flush(out);
      drain_if_long(out);
    });
    if (!warning.empty()) warnings.push_back(std::move(warning));
    edited_.reset();
  }

  WriterOptions options_;
  std::optional<NewDocument> new_;
  std::unique_ptr<EditedDocument> edited_;
};

// The text alone, to be laid over pages that another program has. So the page of a PDF keeps its
// boxes and rotation.
class TextOnlyPdfWriter final : public Writer {
 public:
  explicit TextOnlyPdfWriter(WriterOptions options)
      : options_(std::move(options)), document_(options_) {}

  void add(const Page& page, const PageSource& source, std::string& out) override {
    std::string boxes;
    if (is_from_pdf(source)) {
      if (!input_ || !input_->is(*source.image)) input_.emplace(*source.image, options_);
      boxes = input_->page_boxes(source.index);
    }
    document_.add_text_page(page, boxes);
    document_.objects().flush(out);
  }

  void end(std::string& out) override {
    document_.end();
    document_.objects().flush(out);
  }

 private:
  WriterOptions options_;
  NewDocument document_;
  std::optional<EditedDocument> input_;
};

}  // namespace
}  // namespace recto::pdf

namespace recto {

std::unique_ptr<Writer> make_pdf_writer(const WriterOptions& options) {
  return std::make_unique<pdf::PdfWriter>(options);
}

std::unique_ptr<Writer> make_text_only_pdf_writer(const WriterOptions& options) {
  return std::make_unique<pdf::TextOnlyPdfWriter>(options);
}

}  // namespace recto
