#include "pdf/write/join.hpp"

#include <algorithm>
#include <deque>
#include <qpdf/QPDFNameTreeObjectHelper.hh>
#include <qpdf/QPDFOutlineDocumentHelper.hh>

#include "pdf/write/metadata.hpp"

namespace recto::pdf {
namespace {

// "name", or else the first of "name-2", "name-3" and so on that is free.
template <typename Names>
std::string unused_name(const std::string& name, const Names& used) {
  std::string candidate = name;
  for (int n = 2; used.contains(candidate); ++n) candidate = name + '-' + std::to_string(n);
  return candidate;
}

// Gives objects their new numbers, and writes those that have been referred to.
class Copier {
 public:
  Copier(QPDF& file, const ObjectSink& sink) : sink_(sink), destinations_(file) {}

  // References to `object` will be to `number`, which someone else writes.
  void substitute(const Object& object, int number) {
    if (object.isIndirect()) numbers_[object.getObjGen()] = number;
  }

  int number_of(const Object& object) {
    const auto [place, is_new] = numbers_.try_emplace(object.getObjGen());
    if (is_new) {
      place->second = sink_.new_number();
      waiting_.push_back(object);
    }
    return place->second;
  }

  // As it stands in an array or a dictionary, with a space before it.
  std::string value(Object object) {
    if (!object.isIndirect()) return ' ' + body(object);
    if (object.isDictionaryOfType("/Catalog")) return " null";
    return ' ' + std::to_string(number_of(object)) + " 0 R";
  }

  std::string values(const std::vector<Object>& objects) {
    std::string text;
    for (const Object& object : objects) text += value(object);
    return text;
  }

  void write_waiting() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      Object object = waiting_.front();
      if (!object.isStream()) {
        sink_.write(number_of(object), body(object), nullptr);
        continue;
      }
      const std::shared_ptr<Buffer> buffer = object.getRawStreamData();
      const std::span<const uint8_t> data(buffer->getBuffer(), buffer->getSize());
      Object dictionary = object.getDict().shallowCopy();
      dictionary.removeKey("/Length");
      sink_.write(number_of(object), entries(dictionary), &data);
    }
  }

 private:
  std::string body(Object object) {
    if (object.isArray()) return '[' + values(object.getArrayAsVector()) + ']';
    if (object.isDictionary()) return "<<" + entries(object) + ">>";
    return object.unparseResolved();
  }

  std::string entries(Object dictionary) {
    const bool is_jump = dictionary.getKey("/S").isNameAndEquals("/GoTo");
    std::string text;
    for (auto [key, entry] : dictionary.getDictAsMap()) {
      // These lead into the tags, which are left behind.
      if (key == "/StructParent" || key == "/StructParents" || key == "/SE") continue;
      // The names of destinations could clash, so links go to their places directly.
      if ((key == "/Dest" || (is_jump && key == "/D")) && (entry.isName() || entry.isString())) {
        entry = destinations_.resolveNamedDest(entry);
        if (entry.isDictionary()) entry = entry.getKey("/D");
      }
      text += Object::newName(key).unparse() + value(entry);
    }
    return text;
  }

  const ObjectSink& sink_;
  QPDFOutlineDocumentHelper destinations_;
  std::map<QPDFObjGen, int> numbers_;
  std::deque<Object> waiting_;
};

void copy_pages(QPDF& file, Copier& copier, JoinedParts& parts) {
  file.pushInheritedAttributesToPage();
  const Object tree = member(file.getRoot(), "/Pages");
  copier.substitute(tree, parts.page_tree);
  for (Object page : file.getAllPages()) {
    page.replaceKey("/Parent", tree);
    parts.pages.push_back(copier.number_of(page));
  }
}

// The root of the bookmarks becomes a closed one that leads to the file's first page.
void copy_bookmarks(QPDF& file, const std::string& title, const ObjectSink& sink, Copier& copier,
                    JoinedParts& parts) {
  const Object root = member(file.getRoot(), "/Outlines");
  if (!member(root, "/First").isDictionary()) return;
  const int number = sink.new_number();
  copier.substitute(root, number);
  std::string entries = "/Title" + title + "/Dest[" + copier.value(file.getAllPages().at(0));
  entries += "/Fit]/First" + copier.value(member(root, "/First"));
  entries += "/Last" + copier.value(member(root, "/Last"));
  int count = 1;
  member(root, "/Count").getValueAsInt(count);
  parts.bookmarks.push_back({number, entries + "/Count -" + std::to_string(std::max(count, 1))});
}

void copy_attachments(QPDF& file, Copier& copier, JoinedParts& parts) {
  Object tree = member(member(file.getRoot(), "/Names"), "/EmbeddedFiles");
  if (!tree.isDictionary()) return;
  for (const auto& [name, attachment] : QPDFNameTreeObjectHelper(tree, file).getAsMap()) {
    const std::string key = unused_name(name, parts.attachments);
    parts.attachments[key] = Object::newUnicodeString(key).unparse() + copier.value(attachment);
  }
}

// Fields of one name would share their value, so later ones are renamed.
void copy_form(QPDF& file, Copier& copier, JoinedParts& parts) {
  const Object form = member(file.getRoot(), "/AcroForm");
  std::vector<Object> fields = items(member(form, "/Fields"));
  const std::set<std::string> earlier_names = parts.field_names;
  for (Object& field : fields) {
    if (!member(field, "/T").isString()) continue;
    const std::string name = unused_name(field.getKey("/T").getUTF8Value(), earlier_names);
    field.replaceKey("/T", Object::newUnicodeString(name));
    parts.field_names.insert(name);
  }
  if (parts.fields.empty() && !fields.empty()) {
    for (const std::string key : {"/DA", "/DR", "/NeedAppearances"}) {
      parts.form_defaults += key + copier.value(member(form, key));
    }
  }
  parts.fields += copier.values(fields);
}

void copy_layers(QPDF& file, Copier& copier, JoinedParts& parts) {
  const Object properties = member(file.getRoot(), "/OCProperties");
  const std::vector<Object> all = items(member(properties, "/OCGs"));
  std::vector<Object> hidden = items(member(member(properties, "/D"), "/OFF"));
  if (member(member(properties, "/D"), "/BaseState").isNameAndEquals("/OFF")) {
    hidden = all;
    for (const Object& shown : items(member(member(properties, "/D"), "/ON"))) {
      std::erase_if(hidden,
                    [&](const auto& layer) { return layer.getObjGen() == shown.getObjGen(); });
    }
  }
  parts.layers += copier.values(all);
  parts.hidden_layers += copier.values(hidden);
  parts.layer_usage += copier.values(items(member(member(properties, "/D"), "/AS")));
}

}  // namespace

void join_document(QPDF& file, const std::string& title, const ObjectSink& sink,
                   JoinedParts& parts) {
  parts.version = std::max(parts.version, file.getPDFVersion());
  Copier copier(file, sink);
  copy_pages(file, copier, parts);
  copy_bookmarks(file, title, sink, copier, parts);
  copy_attachments(file, copier, parts);
  copy_form(file, copier, parts);
  copy_layers(file, copier, parts);
  copier.write_waiting();
}

std::vector<std::string> lost_by_joining(QPDF& file) {
  std::vector<std::string> lost;
  const Object root = file.getRoot();
  const auto note = [&](const char* what, Object entry) {
    if (!entry.isNull()) lost.emplace_back(what);
  };
  note("tags", member(root, "/StructTreeRoot"));
  note("page labels", member(root, "/PageLabels"));
  note("XFA form", member(member(root, "/AcroForm"), "/XFA"));
  note("scripts", member(member(root, "/Names"), "/JavaScript"));
  note("output intent", member(root, "/OutputIntents"));
  if (claims_pdfa(file)) lost.emplace_back("PDF/A conformance");
  return lost;
}

}  // namespace recto::pdf
