# The runner of these scripts fails whenever a command does not give what is stated.

# Prints the runner's verdict on a test of one command, with the arguments as the lines after that command.
verdict() {
    printf '%s\n' '# TEST trial' 'echo out; echo some trouble >&2; exit 3' "$@" >trial.sh
    if "$BUILD"/tests/run_commands trial.sh >/dev/null 2>&1; then echo passes; else echo fails; fi
}

# TEST the_truth_passes
verdict '#> out' '#! trouble$' '#? 3'
#> passes

# TEST a_wrong_output_fails
verdict '#> other' '#! trouble' '#? 3'
verdict '#! trouble' '#? 3'
verdict '#> out' '#>' '#! trouble' '#? 3'
#> fails
#> fails
#> fails

# TEST a_wrong_status_fails
verdict '#> out' '#! trouble' '#? 2'
verdict '#> out' '#! trouble'
#> fails
#> fails

# TEST a_wrong_message_fails
verdict '#> out' '#! other' '#? 3'
verdict '#> out' '#! some$' '#? 3'
verdict '#> out' '#? 3'
#> fails
#> fails
#> fails

# TEST every_step_counts
verdict '#> out' '#! trouble' '#? 3' 'false' '#? 0'
verdict '#> out' '#! trouble' '#? 3' '# TEST second' 'false' '#? 0'
#> fails
#> fails

# TEST a_command_without_an_expectation_fails
verdict
verdict '#> out' '#! trouble' '#? 3' 'true'
#> fails
#> fails
