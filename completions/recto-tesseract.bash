# bash completion for recto-tesseract(1).
# shellcheck shell=bash

_recto_tesseract() {
  local current=${COMP_WORDS[COMP_CWORD]} words
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    -l) words=$("$1" --list-langs | sed 1d) ;;
    -c) words=$("$1" --print-parameters | sed 1d | cut -f 1) ;;
    --psm) words='0 1 2 3 4 5 6 7 8 9 10 11 12 13' ;;
    --oem) words='0 1 2 3' ;;
    --tessdata-dir | --user-words | --user-patterns | --dpi | --loglevel) return 0 ;;
    *)
      if [[ $current == -* ]]; then
        words=$("$1" --help | grep -o -E '^ {2,6}-[a-z-]+(, --[a-z]+)?' | tr , ' ')
      elif ((COMP_CWORD > 2)); then
        words=$("$1" --help | grep -o -E '^ {4}[a-z.]+')
      else
        return 0
      fi ;;
  esac
  # shellcheck disable=SC2207 # macOS's Bash has no mapfile, and the words hold no blanks.
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _recto_tesseract recto-tesseract
