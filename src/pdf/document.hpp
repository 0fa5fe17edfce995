// A PDF, opened for reading.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/affine_map.hpp"
#include "base/file.hpp"
#include "image/image.hpp"
#include "image/page_container.hpp"
#include "pdf/own_text.hpp"

namespace recto::pdf {

struct PageImage {
  Image image;  // Of one page. It has no name, and lasts only for the call that it is given to.
  AffineMap to_user_space;
  std::string damage;  // As in Raster, for what the image does not show.
  std::vector<OwnLine> own_text;
};

// Immutable, so threads may share one.
class Document final : public PageContainer {
 public:
  // Finds the pages. Its errors do not name the file.
  Document(InputFile file, std::string password);
  ~Document() override;

  [[nodiscard]] const InputFile& file() const { return file_; }
  // Empty if the file opens without one.
  [[nodiscard]] const std::string& password() const { return password_; }

  [[nodiscard]] int page_count() const override;
  // The whole page, as it appears.
  void with_image(int page, const Limits& limits, const Deadline& deadline,
                  const std::function<void(const Image&)>& decode) const override;
  // The same, but unless `read` is empty, the page's own text is taken out of the image.
  void with_page(int page, const Limits& limits, const Deadline& deadline, const CropReader& read,
                 const std::function<void(PageImage)>& decode) const;

 private:
  [[nodiscard]] PageContent parse(const PageRequest& request) const;

  InputFile file_;
  std::string password_;
  std::unique_ptr<Parser> parser_;
};

// A PDF or a file of images. `password` is ignored by a file that needs none.
Image open_image(const InputFile& file, const std::string& name, const std::string& password);

// Null if the image is not a PDF. It lasts as long as any copy of the image.
inline const Document* document_of(const Image& image) {
  return dynamic_cast<const Document*>(image.container());
}

}  // namespace recto::pdf
