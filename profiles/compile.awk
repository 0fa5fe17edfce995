# Turns the tables of profiles into constant C++ data, so that nothing is parsed at run time.
# Each "key value" becomes an assignment to the member of that name. The compiler then checks keys
# and types, and reports a mistake with the table's own file and line.
#
#   awk -f compile.awk scripts.txt languages.txt families.txt >profiles.cpp

function identifier(name) {
  gsub(/[^A-Za-z0-9]/, "_", name)
  return kind "_" name
}

function literal(text, parts, count, i) {
  if (text == "yes" || text == "no") return text == "yes" ? "true" : "false"
  if (key == "weight" || key == "mark" || key == "prior_divisor") return text
  if (key != "letters" && key != "signs") return "R\"profile(" text ")profile\"sv"
  count = split(text, parts, /[- \t\n]+/)
  text = ""
  for (i = 1; i <= count; i++) text = text "\\x" parts[i]
  return "{U\"" text "\"}"
}

function end_value() {
  if (key == "like") print "p = " identifier(value) ";"
  else if (key != "") print "p." key " = " literal(value) ";"
  key = ""
}

function end_profile() {
  end_value()
  if (name != "") print "p.name = \"" name "\"; return p; }();"
  name = ""
}

function end_table() {
  end_profile()
  if (kind == "") return
  print "constexpr " type " " kind "_table[]{" members "};"
  print "constinit const std::span<const " type "> " kind "_profiles = " kind "_table;"
  members = ""
}

BEGIN {
  print "#include \"model/profile.hpp\""
  print "using namespace std::string_view_literals;"
  print "namespace recto {"
}

FNR == 1 {
  end_table()
  kind = FILENAME ~ /scripts.txt$/ ? "script" : FILENAME ~ /languages.txt$/ ? "language" : "family"
  type = toupper(substr(kind, 1, 1)) substr(kind, 2) "Profile"
}

{ sub(/[ \t\r]+$/, "") }

/^#/ || /^$/ { next }

/^[ \t]/ {
  sub(/^[ \t]+/, "")
  value = value "\n" $0
  next
}

/^\[.*\]$/ {
  end_profile()
  name = substr($0, 2, length($0) - 2)
  members = members identifier(name) ", "
  print "#line " FNR " \"" FILENAME "\""
  print "constexpr auto " identifier(name) " = [] { " type " p;"
  next
}

{
  end_value()
  print "#line " FNR " \"" FILENAME "\""
  key = $1
  value = $0
  sub(/^[^ \t]+[ \t]*/, "", value)
}

END {
  end_table()
  print "}"
}
