#include "pdf/qpdf/cut_out.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>
#include <set>

namespace recto::pdf {
namespace {

constexpr char invisible_text[] = " 3 Tr\n";

// Content that has been copied twice: as it is, and with its text invisible.
struct Copies {
  Object as_is;
  Object without_text;
};

// pdftotext sizes a word's box by its font's ascent and descent, which are often absurd.
void declare_ascent(const Object& font) {
  const std::vector<Object> descendants = items(member(font, "/DescendantFonts"));
  Object descriptor = member(descendants.empty() ? font : descendants[0], "/FontDescriptor");
  if (!descriptor.isDictionary()) return;
  descriptor.replaceKey("/Ascent", Object::newInteger(10LL * ascent_percent));
  descriptor.replaceKey("/Descent", Object::newInteger(10LL * (ascent_percent - 100)));
}

// A Type 3 font may have any unit, so pdftotext takes the letter m to be 0.6 of its size, or else
// some other glyph to be half of it. This gives the font an m of that width, in a code to spare.
void declare_size(Object font) {
  constexpr int spare_code = 255;
  std::vector<double> widths = numbers_of(member(font, "/Widths"));
  const double first = number_of(member(font, "/FirstChar"));
  const double unit = std::abs(map_of(member(font, "/FontMatrix")).a);
  Object encoding = member(font, "/Encoding");
  if (first < 0 || first + double(widths.size()) > spare_code || !encoding.isDictionary()) return;
  std::erase(widths, 0.0);
  if (widths.empty() || unit == 0) return;
  std::ranges::sort(widths);
  const double median = widths[widths.size() / 2];
  const bool has_usual_unit = median * unit > 0.25 && median * unit < 1.1;

  std::vector<Object> all = items(member(font, "/Widths"));
  all.resize(size_t(spare_code - int(first)), Object::newInteger(0));
  all.push_back(Object::newReal(has_usual_unit ? 0.6 / unit : 1.2 * median));
  std::vector<Object> names = items(member(encoding, "/Differences"));
  names.insert(names.end(), {Object::newInteger(spare_code), Object::newName("/m")});
  encoding = encoding.shallowCopy();
  encoding.replaceKey("/Differences", Object::newArray(names));
  font.replaceKey("/Encoding", encoding);
  font.replaceKey("/Widths", Object::newArray(all));
  font.replaceKey("/LastChar", Object::newInteger(spare_code));
  if (member(font, "/FontDescriptor").isNull())
    font.replaceKey("/FontDescriptor", Object::newDictionary());
}

// Poppler would draw nothing for it, and report an error.
bool is_harmless_slip(const Operation& operation, bool has_current_point,
                      const Resources& resources) {
  if (operation.name == "gs")
    return resources.find("/ExtGState", operation.operand(0).getValue()).isNull();
  return operation.is_among("endstream endobj") ||
         (!has_current_point && operation.is_among("h l c v y"));
}

class CutOut {
 public:
  CutOut(const SourcePage& source, Budget& budget) : source_(source), budget_(budget) {
    file_.setSuppressWarnings(true);
    file_.emptyPDF();
  }

  std::string write(const TextMask& mask, int layers) {
    const Copies resources{Object::newDictionary(), Object::newDictionary()};
    const Copies content{Object::newStream(&file_), Object::newStream(&file_)};
    copy_content(source_.content, source_.resources, content, resources, 0);
    add_page(appearance, content.as_is, resources.as_is);
    if (layers >= text_mask) {
      add_page(text_mask, Object::newStream(&file_, mask.content()), mask_resources(mask));
    }
    if (layers >= without_text)
      add_page(without_text, content.without_text, resources.without_text);

    Object form = copy_of(acro_form_, {"/DR", "/DA", "/Q"});
    form.replaceKey("/Fields", fields_);
    file_.getRoot().replaceKey("/AcroForm", form);
    file_.getRoot().replaceKey("/OCProperties", import(member(source_.catalogue, "/OCProperties")));

    QPDFWriter writer(file_);
    writer.setOutputMemory();
    writer.setStreamDataMode(qpdf_s_preserve);
    writer.write();
    const std::shared_ptr<Buffer> bytes = writer.getBufferSharedPointer();
    return {reinterpret_cast<const char*>(bytes->getBuffer()), bytes->getSize()};
  }

 private:
  // libqpdf copies only indirect objects.
  Object import(Object object) {
    if (object.isNull() || object.isPagesObject()) return Object::newNull();
    if (object.isIndirect()) return file_.copyForeignObject(object);
    if (object.isArray()) {
      Object array = Object::newArray();
      for (const Object& item : items(object)) array.appendItem(import(item));
      return array;
    }
    if (!object.isDictionary()) return Object::parse(object.unparse());
    Object dictionary = Object::newDictionary();
    for (const auto& [key, value] : object.getDictAsMap())
      dictionary.replaceKey(key, import(value));
    return dictionary;
  }

  // Other keys may lead to the rest of the document.
  Object copy_of(const Object& original, std::initializer_list<const char*> keys) {
    Object copy = Object::newDictionary();
    for (const char* key : keys) copy.replaceKey(key, import(member(original, key)));
    return copy;
  }

  void copy_content(const std::string& content, const Resources& resources, Copies streams,
                    const Copies& used_resources, int depth) {
    std::string as_is;
    std::string hidden = invisible_text;
    std::set<std::string> names = {"/DefaultGray", "/DefaultRGB", "/DefaultCMYK"};
    bool has_current_point = false;
    for_each_operation(content, budget_.deadline(), [&](const Operation& operation) {
      if (operation.is_among("m re")) has_current_point = true;
      if (operation.is_among("n f f* F S s B B* b b*")) has_current_point = false;
      if (is_harmless_slip(operation, has_current_point, resources)) return;
      for (const auto& token : operation.operands) {
        if (token.getType() == QPDFTokenizer::tt_name) names.insert(token.getValue());
      }
      // White space after the data of an inline image would be a part of it.
      const std::string_view end = operation.name == "ID" ? "" : " ";
      (as_is += operation.source) += end;
      (hidden += operation.source) += end;
      if (operation.name != "Tr") return;
      hidden += operation.number(0) >= first_clipping_text_mode ? "7 Tr " : invisible_text;
    });
    streams.as_is.replaceStreamData(as_is, Object::newNull(), Object::newNull());
    streams.without_text.replaceStreamData(hidden, Object::newNull(), Object::newNull());
    copy_resources(names, resources, used_resources, depth);
  }

  // Only those that are named, since all the pages of a file may share one dictionary.
  void copy_resources(const std::set<std::string>& names, const Resources& resources, Copies to,
                      int depth) {
    for (const std::string category : {"/Font", "/XObject", "/ExtGState", "/ColorSpace", "/Pattern",
                                       "/Shading", "/Properties"}) {
      Copies entries{Object::newDictionary(), Object::newDictionary()};
      for (const std::string& name : names) {
        Object found = resources.find(category, name);
        Copies copies;
        if (found.isStream() && name_of(member(found, "/Subtype")) == "/Form") {
          copies = copy_form(found, resources, depth + 1);
        } else {
          copies.as_is = copies.without_text = import(found);
        }
        entries.as_is.replaceKey(name, copies.as_is);
        entries.without_text.replaceKey(name, copies.without_text);
      }
      to.as_is.replaceKey(category, entries.as_is);
      to.without_text.replaceKey(category, entries.without_text);
    }
  }

  Copies copy_form(Object form, const Resources& outer, int depth) {
    if (const auto found = forms_.find(form.getObjGen()); found != forms_.end())
      return found->second;
    const Copies resources{Object::newDictionary(), Object::newDictionary()};
    const auto new_form = [&](const Object& its_resources) {
      Object dictionary = copy_of(form, {"/Subtype", "/BBox", "/Matrix", "/Group", "/OC"});
      dictionary.replaceKey("/Resources", its_resources);
      Object stream = Object::newStream(&file_);
      stream.replaceDict(dictionary);
      return stream;
    };
    Copies copies{new_form(resources.as_is), new_form(resources.without_text)};
    forms_[form.getObjGen()] = copies;
    std::string content;
    if (depth <= deepest_form) append_decoded(form, budget_, content);
    copy_content(content, {member(form, "/Resources"), &outer}, copies, resources, depth);
    return copies;
  }

  void reverse_ligatures(Object font, const Object& to_unicode) {
    std::string map;
    if (!append_decoded(to_unicode, budget_, map)) return;
    for (size_t end = 0; (end = map.find('<', end)) != std::string::npos;) {
      const size_t start = end + 1;
      end = std::min(map.find_first_not_of("0123456789ABCDEFabcdef", start), map.size());
      if (end - start < 8 || (end - start) % 4 != 0) continue;
      const std::string letters = QUtil::hex_decode(map.substr(start, end - start));
      map.replace(start, end - start, QUtil::hex_encode(in_printed_order(letters)));
    }
    font.replaceKey("/ToUnicode", Object::newStream(&file_, map));
  }

  Object mask_resources(const TextMask& mask) {
    Object fonts = Object::newDictionary();
    for (size_t i = 0; i < mask.fonts().size(); ++i) {
      const Object font = import(mask.fonts()[i]);
      if (name_of(member(font, "/Subtype")) == "/Type3") declare_size(font);
      declare_ascent(font);
      reverse_ligatures(font, member(mask.fonts()[i], "/ToUnicode"));
      fonts.replaceKey('/' + std::to_string(i), font);
    }
    return Object::newDictionary({{"/Font", fonts}});
  }

  Object copy_annotation(const Annotation& annotation, Layer layer) {
    const Object& original = annotation.dictionary;
    Object copy = file_.makeIndirectObject(copy_of(
        original, {"/Subtype", "/Rect", "/F",    "/OC", "/Border",     "/BS",      "/BE",
                   "/C",       "/IC",   "/CA",   "/RD", "/QuadPoints", "/InkList", "/Vertices",
                   "/L",       "/LE",   "/Name", "/MK", "/Contents",   "/DA",      "/Q"}));
    if (Object form = annotation.appearance; form.isStream()) {
      const Copies forms = copy_form(form, source_.resources, 1);
      const Object normal = layer == appearance ? forms.as_is : forms.without_text;
      copy.replaceKey("/AP", Object::newDictionary({{"/N", normal}}));
    }
    if (name_of(member(original, "/Subtype")) == "/Widget") {
      for (const char* key : {"/FT", "/Ff", "/V", "/DA", "/Q", "/Opt", "/MaxLen"}) {
        const bool is_wanted = annotation.is_value || std::string_view(key) == "/FT";
        if (is_wanted) copy.replaceKey(key, import(inherited(original, key)));
      }
    } else if (annotation.is_value) {
      turn_note_into_field(copy);
    }
    if (name_of(member(copy, "/Subtype")) == "/Widget") {
      // PDFium ignores a field that has no name of its own.
      copy.replaceKey("/T", Object::newString(std::to_string(fields_.getArrayNItems())));
      fields_.appendItem(copy);
    }
    if (annotation.is_value && layer != appearance) restyle_value(copy, layer);
    return copy;
  }

  // PDFium does not draw a typed note that has no appearance.
  static void turn_note_into_field(Object note) {
    constexpr int several_lines = 1 << 12;
    note.replaceKey("/Subtype", Object::newName("/Widget"));
    note.replaceKey("/FT", Object::newName("/Tx"));
    note.replaceKey("/Ff", Object::newInteger(several_lines));
    note.replaceKey("/V", member(note, "/Contents"));
    note.replaceKey("/MK", Object::newDictionary({{"/BG", member(note, "/C").shallowCopy()}}));
    note.replaceKey("/BS", Object::parse("<</W 0>>"));
  }

  // A field's value is set with the operators in its /DA.
  void restyle_value(Object field, Layer layer) {
    if (layer == without_text) field.removeKey("/V");
    Object own = member(field, "/DA");
    Object operators = own.isString() ? own : member(acro_form_, "/DA");
    if (!operators.isString()) return;
    std::string added = invisible_text;
    if (layer == text_mask) {
      Object rotation = member(member(field, "/MK"), "/R");
      const int turns = rotation.isInteger() ? int(rotation.getIntValue() / 90 & 3) : 0;
      added = ' ' +
              colour_operands({TextStyle::fonts - 1, (source_.frame.quarter_turns - turns) & 3}) +
              "rg";
      field.replaceKey("/MK", Object::newDictionary({{"/R", Object::newInteger(90LL * turns)}}));
    }
    field.replaceKey("/DA", Object::newString(operators.getStringValue() + added));
  }

  void add_page(Layer layer, const Object& content, const Object& resources) {
    Object page = file_.makeIndirectObject(copy_of(source_.dictionary, {"/Group"}));
    if (layer == text_mask) page.removeKey("/Group");
    const Rectangle& box = source_.frame.box;
    page.replaceKey("/Type", Object::newName("/Page"));
    page.replaceKey("/MediaBox", Object::newArray({box.left, box.bottom, box.right, box.top}));
    page.replaceKey("/Rotate", Object::newInteger(90LL * source_.frame.quarter_turns));
    page.replaceKey("/Contents", content);
    page.replaceKey("/Resources", resources);
    Object annotations = Object::newArray();
    for (const Annotation& annotation : source_.annotations) {
      if (layer == text_mask && !annotation.is_value) continue;
      annotations.appendItem(copy_annotation(annotation, layer));
    }
    page.replaceKey("/Annots", annotations);
    file_.addPage(page, false);
  }

  const SourcePage& source_;
  Budget& budget_;
  Object acro_form_ = member(source_.catalogue, "/AcroForm");
  QPDF file_;
  Object fields_ = Object::newArray();
  std::map<QPDFObjGen, Copies> forms_;
};

}  // namespace

std::string cut_out(const SourcePage& page, const TextMask& mask, int layers, Budget& budget) {
  return CutOut(page, budget).write(mask, layers);
}

}  // namespace recto::pdf
