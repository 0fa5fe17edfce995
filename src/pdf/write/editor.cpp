#include "pdf/write/editor.hpp"

#include "pdf/qpdf/open.hpp"
#include "pdf/write/changes.hpp"
#include "pdf/write/invisible_text.hpp"
#include "pdf/write/join.hpp"
#include "pdf/write/metadata.hpp"
#include "pdf/write/tags.hpp"

namespace recto::pdf {
namespace {

class Output final : public Pipeline {
 public:
  explicit Output(const std::function<void(std::string_view)>& write)
      : Pipeline("output", nullptr), write_(write) {}

  void write(const unsigned char* data, size_t size) override {
    write_({reinterpret_cast<const char*>(data), size});
  }
  void finish() override {}

 private:
  const std::function<void(std::string_view)>& write_;
};

class QpdfEditor final : public Editor {
 public:
  QpdfEditor(const FileView& file, const std::string& password)
      : file_(open_qpdf(file, password)) {}

  Failure find_guarantees(Guarantees& guarantees) override {
    return failure_of([&] {
      guarantees = {has_signature(*file_), file_->isEncrypted(), claims_pdfa(*file_)};
    });
  }

  Failure page_boxes(int page, std::string& entries) override {
    return failure_of([&] {
      for (const std::string key : {"/MediaBox", "/CropBox", "/Rotate", "/UserUnit"}) {
        Object value = inherited(page_at(page), key);
        if (value.isRectangle()) {
          entries += key + '[';
          for (Object& edge : items(value)) entries += edge.unparseResolved() + ' ';
          entries += ']';
        } else if (value.isNumber()) {
          entries += key + ' ' + value.unparseResolved();
        } else if (key == "/MediaBox") {
          entries += "/MediaBox[0 0 612 792]";  // As viewers assume.
        }
      }
    });
  }

  Failure add_object(const std::string& entries, std::span<const uint8_t> data,
                     int& number) override {
    return failure_of([&] {
      const Object dictionary = parse_entries(entries);
      if (data.empty()) {
        number = file_->makeIndirectObject(dictionary).getObjectID();
        return;
      }
      Object stream = file_->newStream(std::string(data.begin(), data.end()));
      stream.replaceDict(dictionary);
      number = stream.getObjectID();
    });
  }

  Failure set_text_layer(int page, const TextLayer& layer, const Limits& limits) override {
    return failure_of([&] {
      const Object target = page_at(page);
      const std::string& content = layer.content;
      std::string tag = remove_invisible_text(*file_, target, layer, limits);
      if (content.empty() && tag.empty()) return;
      if (tag.empty()) tag = add_paragraph_tag(*file_, size_t(page));
      prepend(target, "q\n" + (tag.empty() ? content : tag + '\n' + content + "EMC\n") + "Q\n");

      // Other pages that share these resources do not use the names, so nothing need be copied.
      Object resources = inherited(target, "/Resources");
      if (!resources.isDictionary()) resources = dictionary_in(target, "/Resources");
      for (const auto& [name, font] : parse_entries(layer.fonts).getDictAsMap()) {
        dictionary_in(resources, "/Font").replaceKey(name, font);
      }
    });
  }

  Failure set_title(const std::string& title, const std::string& in_xml) override {
    return failure_of([&] { replace_title(*file_, title, in_xml); });
  }

  // The writer's defaults keep the encryption, the version and the use of object streams.
  Failure save(const std::string& comment,
               const std::function<void(std::string_view)>& write) override {
    return failure_of([&] {
      for (Object& object : file_->getAllObjects()) {
        if (object.isStream()) object.setFilterOnWrite(false);
      }
      Output output(write);
      QPDFWriter writer(*file_);
      writer.setOutputPipeline(&output);
      writer.setNewlineBeforeEndstream(true);  // For PDF/A.
      writer.setLinearization(file_->isLinearized());
      writer.setDeterministicID(!file_->isEncrypted());
      if (!comment.empty()) writer.setExtraHeaderText('%' + comment + '\n');
      writer.write();
    });
  }

  Failure join(const std::string& title, const ObjectSink& sink, JoinedParts& parts,
               std::vector<std::string>& lost) override {
    return failure_of([&] {
      lost = lost_by_joining(*file_);
      join_document(*file_, title, sink, parts);
    });
  }

 private:
  Object page_at(int page) { return file_->getAllPages().at(size_t(page)); }

  Object parse_entries(const std::string& entries) {
    return Object::parse(file_.get(), "<<" + entries + ">>");
  }

  // The layer goes first, where no state that the page leaves behind can move or hide it. The
  // array is a new one, since pages may share theirs.
  void prepend(Object page, const std::string& content) {
    std::vector<Object> streams = items(member(page, "/Contents"));
    streams.insert(streams.begin(), new_deflated_stream(*file_, content));
    page.replaceKey("/Contents", Object::newArray(streams));
  }

  std::unique_ptr<QPDF> file_;
};

}  // namespace

Failure open_editor(const FileView& file, const std::string& password,
                    std::unique_ptr<Editor>& editor) {
  return failure_of([&] { editor = std::make_unique<QpdfEditor>(file, password); });
}

}  // namespace recto::pdf
