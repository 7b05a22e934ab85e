/**
 * The classes that rewritten code calls. The build moves them to {@code java.lang}, where every
 * loader and module finds them, and turns the annotations here into the JDK's own, which HotSpot
 * honours there.
 */
@NullMarked
package io.magicdiv.agent.hook;

import org.jspecify.annotations.NullMarked;
