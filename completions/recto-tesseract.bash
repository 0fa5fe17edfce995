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
        words='-l -c --psm --oem --dpi --tessdata-dir --user-words --user-patterns --loglevel
          --list-langs --print-parameters --version --help --help-extra --help-psm --help-oem'
      elif ((COMP_CWORD > 2)); then
        words='txt hocr tsv pdf alto page makebox lstmbox wordstrbox unlv json markdown digits
          quiet logfile get.images'
      else
        return 0
      fi ;;
  esac
  # shellcheck disable=SC2207 # macOS's Bash has no mapfile, and the words hold no blanks.
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _recto_tesseract recto-tesseract
