# shellcheck shell=bash
# Completion of diag for bash. The program itself says what may come next.

_diag() {
  local typed=$2 word before=() answer
  # Bash splits --format=json into three words.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] || before+=("$word")
  done
  mapfile -t answer < <("${1/#\~\//$HOME/}" __complete "${before[@]}" "$typed" 2>/dev/null)

  COMPREPLY=()
  case ${answer[0]-} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    words)
      for word in "${answer[@]:1}"; do
        [[ $word != "$typed"* ]] || COMPREPLY+=("${word%%$'\t'*}")
      done
      ;;
  esac
}

complete -F _diag diag
