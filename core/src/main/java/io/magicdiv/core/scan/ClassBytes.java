package io.magicdiv.core.scan;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A class file with its constant pool indexed. Reading past the end throws. */
final class ClassBytes {
  private static final int POOL_COUNT = 8;

  private final byte[] bytes;
  private final int[] entries;
  private final int poolEnd;
  private final BitSet divisionNames = new BitSet(0);

  /** The access flags of each field, by the pool indexes of its name and descriptor. */
  private final Map<Integer, Integer> fieldAccess = new HashMap<>();

  ClassBytes(byte[] bytes) throws MalformedClassException {
    this.bytes = bytes;
    entries = new int[u2(POOL_COUNT)];
    int at = POOL_COUNT + 2;
    int index = 1;
    while (index < entries.length) {
      int tag = bytes[at++];
      entries[index++] = at;
      switch (tag) {
        case 1 -> {
          int length = (bytes[at] & 0xFF) << 8 | bytes[at + 1] & 0xFF;
          at += 2 + length;
          // The last letters of floorDiv, ceilMod, divideUnsigned, TimeUnit and the like.
          if (length >= 7
              && length <= 29
              && (bytes[at - 1] == 'd' || bytes[at - 1] == 'v' || bytes[at - 1] == 't')
              && (endsWith(at, "Div")
                  || endsWith(at, "Mod")
                  || endsWith(at, "Unsigned")
                  || endsWith(at, "/TimeUnit"))) {
            divisionNames.set(index - 1);
          }
        }
        case 7, 8, 16, 19, 20 -> at += 2;
        case 15 -> at += 3;
        case 3, 4, 9, 10, 11, 12, 17, 18 -> at += 4;
        case 5, 6 -> {
          at += 8;
          index++;
        }
        default -> throw new MalformedClassException("unknown constant pool tag " + tag);
      }
    }
    poolEnd = at;
  }

  byte[] bytes() {
    return bytes;
  }

  int poolEnd() {
    return poolEnd;
  }

  /** Returns the offset of a constant's contents, which follow its tag. */
  int entry(int index) {
    return entries[index];
  }

  /** Returns the pool index of the text of this class's name. */
  int ownName() {
    return u2(entry(u2(poolEnd + 2)));
  }

  /** Returns the pool index of the name of the class whose member an instruction uses. */
  int ownerOfMember(int instruction) {
    return u2(entry(u2(entry(u2(instruction + 1)))));
  }

  /** Returns the pool index of the name of the member that an instruction uses. */
  int nameOfMember(int instruction) {
    return u2(entry(u2(entry(u2(instruction + 1)) + 2)));
  }

  int descriptorOfMember(int instruction) {
    return u2(entry(u2(entry(u2(instruction + 1)) + 2)) + 2);
  }

  /** Notes the field whose entry starts at the offset. */
  void addField(int field) {
    fieldAccess.put(s4(field + 2), u2(field));
  }

  /**
   * Returns the access flags of the field that an instruction uses, or -1 unless this class
   * declares it.
   */
  int accessOfOwnField(int instruction) {
    return ownerOfMember(instruction) == ownName()
        ? fieldAccess.getOrDefault(
            nameOfMember(instruction) << 16 | descriptorOfMember(instruction), -1)
        : -1;
  }

  String text(int index) throws MalformedClassException {
    try {
      return new DataInputStream(
              new ByteArrayInputStream(bytes, entries[index], bytes.length - entries[index]))
          .readUTF();
    } catch (IOException e) {
      throw new MalformedClassException("unreadable text in the constant pool");
    }
  }

  int u2(int at) {
    return (bytes[at] & 0xFF) << 8 | bytes[at + 1] & 0xFF;
  }

  int s4(int at) {
    return u2(at) << 16 | u2(at + 2);
  }

  /** Returns the offset after the {@code size} bytes that start at {@code at}. */
  int skip(int at, long size) throws MalformedClassException {
    if (size < 0 || size > bytes.length - at) {
      throw new MalformedClassException("truncated class file");
    }
    return at + (int) size;
  }

  /** Returns whether a UTF-8 constant is the given ASCII text. */
  boolean isText(int index, String text) {
    int at = entries[index];
    return u2(at) == text.length() && endsWith(at + 2 + text.length(), text);
  }

  private boolean endsWith(int end, String text) {
    for (int i = 1; i <= text.length(); i++) {
      if (bytes[end - i] != text.charAt(text.length() - i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether any text in the pool might name a method that divides, or {@code TimeUnit}. */
  boolean namesDivision() {
    return !divisionNames.isEmpty();
  }

  /** Returns whether the pool holds the name of the agent's hook, which ends as floorDiv does. */
  boolean namesHook() {
    for (int index = divisionNames.nextSetBit(0);
        index >= 0;
        index = divisionNames.nextSetBit(index + 1)) {
      if (isText(index, ClassScan.HOOK)) {
        return true;
      }
    }
    return false;
  }

  List<Long> longConstants() {
    List<Long> constants = new ArrayList<>();
    for (int at : entries) {
      if (at > 0 && bytes[at - 1] == 5) {
        constants.add((long) s4(at) << 32 | s4(at + 4) & 0xFFFF_FFFFL);
      }
    }
    return constants;
  }

  /** Returns whether a member that an instruction uses has such a name, or such an owner. */
  boolean namesDivision(int instruction) {
    return divisionNames.get(nameOfMember(instruction))
        || divisionNames.get(ownerOfMember(instruction));
  }

  /** ASM gives null for a name whose index is 0, so it must never meet one. */
  void checkNames() throws MalformedClassException {
    for (int at : entries) {
      int tag = at == 0 ? 0 : bytes[at - 1];
      if (tag == 7 || tag == 8 || tag == 12 || tag == 16) {
        require(u2(at), 1);
      }
      if (tag >= 9 && tag <= 11) {
        require(u2(at), 7);
      }
      if (tag >= 9 && tag <= 12 || tag == 17 || tag == 18) {
        require(u2(at + 2), tag == 12 ? 1 : 12);
      }
    }
    require(u2(poolEnd + 2), 7);
  }

  /** Checks the name and the descriptor of the field or method whose entry starts at the offset. */
  void checkMember(int member) throws MalformedClassException {
    require(u2(member + 2), 1);
    require(u2(member + 4), 1);
  }

  private void require(int index, int tag) throws MalformedClassException {
    if (entries[index] == 0 || bytes[entries[index] - 1] != tag) {
      throw new MalformedClassException("constant " + index + " is of the wrong kind");
    }
  }
}
