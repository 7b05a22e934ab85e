package io.magicdiv.core.planning;

/** What happens to a site: a plan, or the reason for having none. */
public sealed interface Decision permits Plan, Reason {}
