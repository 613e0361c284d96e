# Writes to OUTPUT the definition of FUNCTION, which HEADER declares: the FILES within FOLDER.
set(entries "")
foreach(path IN LISTS FILES)
  file(READ ${FOLDER}/${path} hex HEX)
  file(SIZE ${FOLDER}/${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${path}\", std::string(\"${escaped}\", ${size})},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"${HEADER}\"

wits::FileMap wits::${FUNCTION}() {
  return {
${entries}  };
}
")
