# bash completion for recto(1).
# shellcheck shell=bash

_recto() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words head=
  # Bash splits --option=value into three words.
  if [[ $current == = ]]; then
    current=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  case $previous in
    -l | --lang)
      [[ $current == *+* ]] && head=${current%+*}+
      words=$("$1" --list-langs) ;;
    -f | --format) words=$("$1" --list-formats | cut -d ' ' -f 1) ;;
    --layout) words='auto column block vertical line word sparse raw-line' ;;
    --effort) words='fast normal best' ;;
    # Bash splits words at a colon too, so the N of opencl:N is left to the user.
    --device) words="auto $("$1" --list-devices | sed 's/[: ].*//' | uniq)" ;;
    *)
      [[ $current == -* ]] || return 0
      words=$("$1" --help | sed -n 's/^ \{2,6\}\(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p') ;;
  esac
  # shellcheck disable=SC2207 # macOS's Bash has no mapfile, and the words hold no blanks.
  COMPREPLY=($(compgen -P "$head" -W "$words" -- "${current#"$head"}"))
}

complete -o default -F _recto recto
