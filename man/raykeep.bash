# bash completion for raykeep(6)

_raykeep() {
    local current_word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} has_equals= candidates

    # Bash splits --style=blocks into three words. An optional value is valid only after "=", so the
    # patterns of those options below end with the value of `has_equals`.
    if [[ $current_word == = ]]; then
        current_word= has_equals=yes
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]} has_equals=yes
    fi

    case $option$has_equals in
    --style*) candidates='ascii blocks' ;;
    --colors*) candidates='auto 24bit 256 16 8 none' ;;
    --detail*) candidates='auto 0 1 2 3 4 5 6 7 8' ;;
    --difficulty*) candidates='easy normal hard' ;;
    --effects*) candidates='full low off' ;;
    --keyboard*) candidates='auto plain' ;;
    --layout*) candidates='qwerty azerty dvorak colemak jcuken' ;;
    --resumeyes) candidates='episode endless daily maps' ;;
    --minimapyes | --bellyes | --mouseyes) candidates='on off' ;;
    --at* | --bandwidth* | --bind* | --bots* | --connect* | --fov* | --fps* | --frags* | --generate* | \
        --grid* | --guests* | --idle* | --level* | --minutes* | --player* | --seed* | --size* | --turn*)
        compopt +o default 2>/dev/null
        ;;
    --lobby* | --trace*) ;;
    *)
        if [[ $current_word == -* ]]; then
            candidates='--at --autopilot --bandwidth --bell --bind --bots --check --colors --connect
                --coop --daily --deathmatch --detail --difficulty --dump --effects --endless --fov
                --fps --frags --generate --grid --guests --headless --help --idle --keyboard --kiosk
                --layout --level --list --lobby --matches --minimap --minutes --mouse --peaceful
                --player --resume --scores --seed --size --spectate --strict --style --trace --turn
                --version --watch'
        elif [[ -n $current_word ]] && ! compgen -f -- "$current_word" >/dev/null; then
            candidates=$("${COMP_WORDS[0]}" --list 2>/dev/null | cut -d ' ' -f 1)
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$candidates" -- "$current_word")
}

complete -o default -F _raykeep raykeep
