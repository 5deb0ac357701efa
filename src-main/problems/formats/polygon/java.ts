/* Polygon's Java programs use library jars, and a checker for testlib4j has no main method of its own. */
import { posix } from 'node:path';
import { programFromFiles, type ProgramRef } from '../../../judge/index.ts';
import type { BlobStore } from '../../../platform/index.ts';
import { filesAt } from '../programs.ts';
import type { Tree } from '../tree.ts';

const launcherClass = 'TiltyardLauncher';

/** Its first arguments are the program's class, and the jar that Polygon built of it, or "-". */
const launcher = `import java.io.File;
import java.lang.reflect.Method;
import java.net.*;
import java.util.*;
import java.util.jar.*;

public class ${launcherClass} {
    static final String FRAMEWORK = "ru.ifmo.testlib.CheckerFramework";

    public static void main(String[] given) throws Exception {
        URL classes = ${launcherClass}.class.getProtectionDomain().getCodeSource().getLocation();
        File folder = new File(new File(classes.toURI()), "source");
        List<URL> path = new ArrayList<>(Arrays.asList(classes));
        Attributes manifest = new Attributes();
        if (!given[1].equals("-")) {
            File built = new File(folder, given[1]);
            path.add(built.toURI().toURL());
            Manifest found = new JarFile(built).getManifest();
            if (found != null) manifest = found.getMainAttributes();
        }
        for (File file : new TreeSet<>(Arrays.asList(folder.listFiles())))
            if (file.getName().endsWith(".jar")) path.add(file.toURI().toURL());
        ClassLoader loader = new URLClassLoader(path.toArray(new URL[0]), ClassLoader.getSystemClassLoader().getParent());
        Thread.currentThread().setContextClassLoader(loader);

        String start = manifest.getValue("Main-Class");
        if (start == null) {
            start = FRAMEWORK;
            for (Method method : loader.loadClass(given[0]).getMethods())
                if (method.getName().equals("main")) start = given[0];
        }
        List<String> args = new ArrayList<>(Arrays.asList(given).subList(2, given.length));
        if (start.equals(FRAMEWORK) && manifest.getValue("Checker-Class") == null) args.add(0, given[0]);
        Method main = loader.loadClass(start).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) args.toArray(new String[0]));
    }
}
`;

/** A Java program that needs jars, or null if its source runs as it is. `built` is the jar that Polygon made of it. */
export async function withJars(
  tree: Tree,
  path: string,
  { libraries, built }: { libraries: string[]; built: string | undefined },
  blobs: BlobStore,
): Promise<ProgramRef | null> {
  const source = await tree.text(path);
  const starts = /\bvoid\s+main\s*\(/.test(source);
  const needsTestlib = source.includes('ru.ifmo.testlib');
  if (starts && !needsTestlib && libraries.length === 0) return null;
  // The source is preferred, since the jar may be for a newer Java than this machine's.
  const compiles = libraries.length > 0 && (starts || (needsTestlib && !built));
  if (!compiles && !built) {
    const lack = needsTestlib ? 'needs testlib4j.jar' : 'has no main method';
    throw tree.fault(`${path} ${lack}, and the package has no jar to run it with. Download the full package.`);
  }
  const paths = new Map([...libraries, compiles || !built ? path : built].map((file) => [posix.basename(file), file]));
  const files = (await Promise.all([...paths.values()].map((file) => filesAt(tree, file)))).flat();
  files.push({ path: `${launcherClass}.java`, data: Buffer.from(launcher) });
  const name = [/^\s*package\s+([\w.]+)\s*;/m.exec(source)?.[1], posix.parse(path).name].filter(Boolean).join('.');
  return {
    ...programFromFiles(path, files, blobs),
    language: 'java',
    entry: launcherClass,
    flags: ['-cp', '*'],
    args: [name, compiles || !built ? '-' : posix.basename(built)],
  };
}
