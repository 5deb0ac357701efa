// Runs in the window's page, and works the player as a user would.
globalThis.probe = (() => {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const control = (label) => document.querySelector(`[aria-label="${label}"]`);

  function set(element, value, event) {
    element.value = value;
    element.dispatchEvent(new Event(event));
  }

  /** Waits for the player to render, and makes the browser lay it out and paint its canvases. */
  async function finishDrawing() {
    for (let turn = 0; turn < 5; turn++) await null;
    void document.body.offsetHeight;
    // Copying a canvas paints what is queued for it. Reading it back would also change how it is drawn from then on.
    await Promise.all(
      [...document.querySelectorAll('.pane canvas')].map(async (each) =>
        (await createImageBitmap(each, 0, 0, 1, 1)).close(),
      ),
    );
  }

  async function frameRate(ms) {
    const start = await nextFrame();
    let [frames, now] = [0, start];
    for (; now - start < ms; frames++) now = await nextFrame();
    return (1000 * frames) / (now - start);
  }

  return {
    frameRate,

    /** From following the link until the first picture is drawn. */
    async open(route) {
      location.hash = '/settings';
      while (control('Timeline')) await nextFrame();
      const start = performance.now();
      location.hash = route;
      while (!document.querySelector('.pane canvas[width]')) await nextFrame();
      await finishDrawing();
      return performance.now() - start;
    },

    async seeks(shares) {
      const times = [];
      for (const share of shares) {
        await nextFrame();
        const step = Math.floor(share * control('Timeline').max);
        const start = performance.now();
        set(control('Timeline'), step, 'input');
        await finishDrawing();
        times.push(performance.now() - start);
        if (Number(control('Go to step').value) !== step) throw new Error('the seek was not drawn when it was timed');
      }
      return times;
    },

    async play(speed, share, ms) {
      set(control('Timeline'), Math.floor(share * control('Timeline').max), 'input');
      const option = [...control('Speed').options].find(({ text }) => text.startsWith(speed));
      set(control('Speed'), option.value, 'change');
      await nextFrame();
      control('Play').click();
      const rate = await frameRate(ms);
      // Fails if it has stopped playing.
      control('Pause').click();
      return rate;
    },
  };
})();
