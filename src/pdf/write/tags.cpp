#include "pdf/write/tags.hpp"

#include <algorithm>
#include <qpdf/QPDFNumberTreeObjectHelper.hh>

namespace recto::pdf {
namespace {

using ParentTree = QPDFNumberTreeObjectHelper;

// The element to which each marked content of the page belongs, by its /MCID. Null if not listed.
Object elements_of(const Object& page, ParentTree& parents) {
  Object key = member(page, "/StructParents");
  Object elements;
  const bool found = key.isInteger() && parents.findObject(key.getIntValue(), elements);
  return found && elements.isArray() ? elements : Object::newNull();
}

// The element of the last tagged content on this page or an earlier one, or null.
Object last_element(const std::vector<Object>& pages, size_t page, ParentTree& parents) {
  for (size_t after = page + 1; after > 0; --after) {
    std::vector<Object> elements = items(elements_of(pages[after - 1], parents));
    for (; !elements.empty(); elements.pop_back()) {
      if (elements.back().isDictionary()) return elements.back();
    }
  }
  return Object::newNull();
}

bool may_hold_paragraphs(const Object& element) {
  const std::string type = name_of(member(element, "/S"));
  return type == "/Document" || type == "/Part" || type == "/Art" || type == "/Sect" ||
         type == "/Div";
}

// After the paragraph, list or table that `before` is in, or at the start if that is null.
void insert(Object paragraph, Object before, const Object& root) {
  constexpr int deepest_tree = 256;  // The parents may form a cycle.
  const std::vector<Object> top = items(member(root, "/K"));
  Object parent = before.isNull() && !top.empty() ? top[0] : member(before, "/P");
  for (int depth = 0; depth < deepest_tree && !may_hold_paragraphs(parent); ++depth) {
    if (before.isNull() || member(parent, "/S").isNull()) break;
    parent = member(before = parent, "/P");
  }
  if (!may_hold_paragraphs(parent) || !parent.isIndirect()) parent = root;

  std::vector<Object> kids = items(member(parent, "/K"));
  auto place = std::ranges::find_if(
      kids, [&](const Object& kid) { return kid.getObjGen() == before.getObjGen(); });
  if (place != kids.end()) ++place;
  kids.insert(before.isNull() ? kids.begin() : place, paragraph);
  parent.replaceKey("/K", Object::newArray(kids));
  paragraph.replaceKey("/P", parent);
}

}  // namespace

std::string add_paragraph_tag(QPDF& file, size_t page) {
  Object root = member(file.getRoot(), "/StructTreeRoot");
  if (!root.isDictionary()) return {};
  if (!root.isIndirect()) {
    file.getRoot().replaceKey("/StructTreeRoot", root = file.makeIndirectObject(root));
  }
  if (!member(root, "/ParentTree").isDictionary()) {
    root.replaceKey("/ParentTree", ParentTree::newEmpty(file).getObjectHandle());
  }
  ParentTree parents(root.getKey("/ParentTree"), file);
  Object target = file.getAllPages().at(page);
  Object elements = elements_of(target, parents);
  if (elements.isNull()) {
    // If the tree lacks the page, a free /MCID is not known.
    if (target.hasKey("/StructParents")) return "/Artifact BMC";
    const long long key = parents.begin() == parents.end() ? 0 : parents.getMax() + 1;
    parents.insert(key, elements = file.makeIndirectObject(Object::newArray()));
    target.replaceKey("/StructParents", Object::newInteger(key));
    root.replaceKey("/ParentTreeNextKey", Object::newInteger(key + 1));
  }
  const int id = elements.getArrayNItems();
  const Object paragraph = file.makeIndirectObject(Object::newDictionary(
      {{"/S", Object::newName("/P")}, {"/Pg", target}, {"/K", Object::newInteger(id)}}));
  insert(paragraph, last_element(file.getAllPages(), page, parents), root);
  elements.appendItem(paragraph);
  return "/P<</MCID " + std::to_string(id) + ">>BDC";
}

}  // namespace recto::pdf
