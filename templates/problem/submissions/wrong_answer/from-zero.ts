// Counts the squares from 0.
process.stdout.write('0 0\n');
