/** Runs a command with and without the agent, and says what that changed. */
@NullMarked
package io.magicdiv.cli.compare;

import org.jspecify.annotations.NullMarked;
