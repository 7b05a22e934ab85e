package io.magicdiv.cli.compare;

import java.util.OptionalDouble;

/**
 * One run of the command.
 *
 * @param cpuSeconds of the command and the processes that it waited for, if the system tells
 * @param out a hash of its standard output
 * @param err a hash of its standard error
 * @param lastError the last line of its standard error that is not part of a stack trace
 */
record Run(
    double wallSeconds,
    OptionalDouble cpuSeconds,
    int status,
    String out,
    String err,
    String lastError) {}
