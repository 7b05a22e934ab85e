/** The command line. Results go to stdout and diagnostics to stderr; failure is 1, and misuse 2. */
@NullMarked
package io.magicdiv.cli;

import org.jspecify.annotations.NullMarked;
