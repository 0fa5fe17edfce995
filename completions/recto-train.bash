# bash completion for recto-train(1).
# shellcheck shell=bash

_recto_train() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
  # Bash splits --option=value into three words.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $current == = ]] && current=

  if ((COMP_CWORD == 1)); then
    words="$("$1" --help | grep -o -E '^  [a-z]+  ') --help --version"
  elif [[ $current == -* ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -E '^ {2}(-., | {4})--[a-z-]+' |
      cut -c 7-)
  else
    case $previous in
      --from | -l | --lang | eval | inspect)
        words="$("${1%-train}" --list-langs 2>/dev/null) $(compgen -G "$current*.traineddata")" ;;
      --network) words=default ;;
      *) return 0 ;;
    esac
  fi
  # shellcheck disable=SC2207 # macOS's Bash has no mapfile.
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _recto_train recto-train
