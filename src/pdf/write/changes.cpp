#include "pdf/write/changes.hpp"

#include <qpdf/Pl_Flate.hh>
#include <qpdf/Pl_String.hh>

namespace recto::pdf {

Object dictionary_in(Object dictionary, const std::string& key) {
  if (!dictionary.getKey(key).isDictionary()) dictionary.replaceKey(key, Object::newDictionary());
  return dictionary.getKey(key);
}

Object new_deflated_stream(QPDF& file, const std::string& data) {
  if (data.empty()) return file.newStream(data);
  std::string deflated;
  Pl_String sink("stream", nullptr, deflated);
  Pl_Flate deflater("stream", &sink, Pl_Flate::a_deflate);
  deflater.writeString(data);
  deflater.finish();
  Object stream = file.newStream();
  stream.replaceStreamData(deflated, Object::newName("/FlateDecode"), Object::newNull());
  return stream;
}

}  // namespace recto::pdf
