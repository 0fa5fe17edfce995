// Changes a PDF through libqpdf. This header is all that the library sees of this folder, whose
// sources belong to the module. Texts in PDF's own syntax cross the boundary.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "pdf/module.hpp"
#include "pdf/rectangle.hpp"

namespace recto::pdf {

// What a careless change would take from a file.
struct Guarantees {
  bool is_signed = false;
  bool is_encrypted = false;
  bool is_pdfa = false;  // By its own claim.
};

struct TextLayer {
  std::string content;
  std::string fonts;  // Entries for the page's resources.
  // These are in default user space.
  std::optional<std::vector<Rectangle>> read;  // Unless it is all. Older text elsewhere stays.
  std::vector<Rectangle> lines;                // Those of which it has every word.
  bool replaces_own_text = false;              // In those lines.
};

// The document that others are joined to. See ObjectWriter.
struct ObjectSink {
  std::function<int()> new_number;
  std::function<void(int number, std::string_view body, const std::span<const uint8_t>* stream)>
      write;
};

// What that document's catalogue will hold. Each PDF that is joined adds to it.
struct JoinedParts {
  struct Bookmark {
    int number = 0;       // Not written yet.
    std::string entries;  // All but its parent and neighbours.
  };

  int page_tree = 0;
  std::vector<int> pages;
  std::string version;  // The highest, as in "1.7".
  std::vector<Bookmark> bookmarks;
  std::map<std::string, std::string> attachments;  // From each name to its pair in the name tree.
  std::set<std::string> field_names;
  std::string form_defaults;  // Entries of /AcroForm.
  // The members of arrays: /Fields of the form, and /OCGs, /OFF and /AS of the optional content.
  std::string fields;
  std::string layers;
  std::string hidden_layers;
  std::string layer_usage;
};

// It has its own view of the file, so other threads may go on reading pages, which count from 0.
class Editor {
 public:
  virtual ~Editor() = default;

  virtual Failure find_guarantees(Guarantees& guarantees) = 0;
  // The entries that give a page its size and rotation.
  virtual Failure page_boxes(int page, std::string& entries) = 0;

  // Adds a dictionary with these entries or, if there is data, a stream.
  virtual Failure add_object(const std::string& entries, std::span<const uint8_t> data,
                             int& number) = 0;
  // Puts it in place of the page's invisible text.
  virtual Failure set_text_layer(int page, const TextLayer& layer, const Limits& limits) = 0;
  // The same title as a string of PDF's, and as the content of an XML element.
  virtual Failure set_title(const std::string& title, const std::string& in_xml) = 0;

  // Each of these is the last call. Neither `write` may throw.
  virtual Failure save(const std::string& comment,
                       const std::function<void(std::string_view)>& write) = 0;
  // `title` is for a bookmark above the file's own. `lost` gets what is left out, as in "tags".
  virtual Failure join(const std::string& title, const ObjectSink& sink, JoinedParts& parts,
                       std::vector<std::string>& lost) = 0;
};

}  // namespace recto::pdf
