// Class data sharing for javac, which spends much of a short compilation loading itself.
import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Shortcut, Subject } from './shortcut.ts';
import { findPrecompiled } from './store.ts';

/** The archive holds the classes that javac loads to compile this. */
const usualSource = `import java.io.*;
import java.util.*;

public class Usual {
    static class Pair implements Comparable<Pair> {
        long key;
        @Override public int compareTo(Pair other) { return Long.compare(key, other.key); }
    }

    public static void main(String[] args) throws IOException {
        Map<String, List<Pair>> lists = new HashMap<>();
        int[][] table = new int[new Scanner(System.in).nextInt()][2];
        Arrays.sort(table, (a, b) -> a[0] - b[0]);
        try (PrintWriter out = new PrintWriter(System.out)) {
            for (String name : lists.keySet()) out.println(name + " " + Math.max(1L, lists.get(name).size()));
            switch (args.length) { case 0: break; default: lists.values().forEach(Collections::sort); }
        }
    }
}
`;

/** A program's own JVM gets no archive: its time must not depend on whether one has been made yet. */
export function sharedClasses({ language, compiler, terms }: Subject): Shortcut | null {
  if (!/^javac(\.exe)?$/.test(basename(compiler.path))) return null;
  const jdk = dirname(dirname(realpathSync(compiler.path)));
  const options = (language.compile ?? []).filter((word) => word.startsWith('-J'));
  const product = 'javac.jsa';
  const dump = `-J-XX:ArchiveClassesAtExit={folder}/${product}`;
  const recipe = {
    ...terms,
    files: { 'source/Usual.java': usualSource },
    commands: [[compiler.path, ...options, dump, '-proc:none', 'Usual.java']],
    product,
    inputs: [join(jdk, 'lib', 'modules'), join(jdk, 'lib', 'server', 'classes.jsa')],
  };
  const found = findPrecompiled(recipe, 2);
  return found && { ...found, args: [`-J-XX:SharedArchiveFile=${join(found.folder, product)}`] };
}
