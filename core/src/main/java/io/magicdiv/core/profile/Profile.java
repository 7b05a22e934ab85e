package io.magicdiv.core.profile;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The recorded divisions of one or more runs. */
public final class Profile {
  private final Map<String, SiteProfile> sites = new TreeMap<>();
  private final Set<String> classes = new HashSet<>();
  private final Set<String> methods = new HashSet<>();
  private final Set<String> methodVersions = new HashSet<>();
  private final Set<String> unrecorded;
  private double executions;

  /** Creates a profile in which records of the same site are added up. */
  public Profile(Collection<SiteProfile> records, Collection<String> unrecorded) {
    for (SiteProfile record : records) {
      SiteKey key = record.key();
      SiteProfile earlier = sites.get(key.id());
      sites.put(key.id(), earlier == null ? record : earlier.plus(record));
      executions += (double) record.executions();
      classes.add(key.className());
      methods.add(key.methodId());
      methodVersions.add(key.methodId() + key.code());
    }
    this.unrecorded = Collections.unmodifiableSet(new TreeSet<>(unrecorded));
  }

  public static Profile empty() {
    return new Profile(List.of(), List.of());
  }

  /** Returns the sites in a fixed order. */
  public List<SiteProfile> sites() {
    return List.copyOf(sites.values());
  }

  /** Returns the classes that divide but could not be recorded, sorted. */
  public Set<String> unrecorded() {
    return unrecorded;
  }

  public Profile plus(Profile other) {
    List<SiteProfile> records = new ArrayList<>(sites.values());
    records.addAll(other.sites.values());
    List<String> missing = new ArrayList<>(unrecorded);
    missing.addAll(other.unrecorded);
    return new Profile(records, missing);
  }

  /** Returns what a run has recorded since an earlier snapshot of it. */
  public Profile since(Profile earlier) {
    List<SiteProfile> records = new ArrayList<>();
    for (SiteProfile site : sites.values()) {
      SiteProfile before = earlier.find(site.key());
      if (before == null || before.executions() < site.executions()) {
        records.add(before == null ? site : site.since(before));
      }
    }
    return new Profile(records, unrecorded);
  }

  public boolean covers(String className) {
    return classes.contains(className);
  }

  public @Nullable SiteProfile find(SiteKey key) {
    return sites.get(key.id());
  }

  /** Returns whether the site's method was recorded, but only with other code. */
  public boolean isStale(SiteKey key) {
    return methods.contains(key.methodId())
        && !methodVersions.contains(key.methodId() + key.code());
  }

  /** Returns all recorded executions, as a {@code double} so that the sum cannot overflow. */
  public double executions() {
    return executions;
  }
}
