/**
 * Searches for the shortest branch-free sequence that meets a specification. docs/search.md
 * describes how.
 */
@NullMarked
package io.magicdiv.superopt;

import org.jspecify.annotations.NullMarked;
