<script setup lang="ts">
import { ask } from '../ask';
import AppIcon from '../parts/AppIcon.vue';
import NoteBox from '../parts/NoteBox.vue';
import StepLayout from '../parts/StepLayout.vue';
import { useOpening } from '../stores/opening';
import UnreadableFile from './UnreadableFile.vue';

const opening = useOpening();
if (opening.start) void opening.refresh();

async function openSample(id: string): Promise<void> {
  await opening.take(await ask('openSample', { id }), true);
}

async function openRecent(handle: string, name: string): Promise<void> {
  await opening.take(await ask('openRecent', { file: { handle, name } }));
}
</script>

<template>
  <StepLayout>
    <div class="start stack">
      <NoteBox v-if="opening.recovered" tone="warning">
        Equicover closed before your settings for <strong>{{ opening.recovered.draft.data.name }}</strong> were saved.
        <template #actions>
          <button class="primary" @click="opening.openAnalysis(opening.recovered)">Restore them</button>
          <button @click="opening.discardRecovered">Discard</button>
        </template>
      </NoteBox>
      <UnreadableFile />

      <div class="welcome stack-tight">
        <h2>Are the predictions as reliable for every group?</h2>
        <p class="muted">
          Turn a table into prediction intervals, sets, outlier flags or a risk cut-off with a known error rate, check
          them group by group, and leave with a report for your review board.
        </p>
        <div class="row open">
          <button class="primary" @click="opening.choose('any')"><AppIcon name="folder" />Open a file…</button>
          <span class="muted">or drop one here: CSV, Excel, Parquet, a saved analysis or a calibration</span>
        </div>
      </div>

      <section v-if="opening.start" class="stack-tight" aria-labelledby="samples">
        <h2 id="samples">Try a sample <span class="hint">Synthetic patients; one click to a result</span></h2>
        <ul class="samples">
          <li v-for="sample in opening.start.samples" :key="sample.id">
            <button class="card" @click="openSample(sample.id)">
              <strong>{{ sample.title }}</strong>
              <span class="hint">{{ sample.description }}</span>
            </button>
          </li>
        </ul>
      </section>

      <section v-if="opening.start?.recent.length" class="stack-tight" aria-labelledby="recent">
        <h2 id="recent">Recent</h2>
        <ul>
          <li v-for="{ handle, name, folder } in opening.start.recent" :key="handle" class="line recent">
            <button class="link" :title="name" @click="openRecent(handle, name)">
              <span class="name">{{ name }}</span>
            </button>
            <span class="name hint grow" :title="folder">{{ folder }}</span>
          </li>
        </ul>
      </section>

      <p class="line hint">
        <AppIcon name="lock" />
        Your data stays on this computer: Equicover never uses the network. Version {{ opening.start?.appVersion }}
      </p>
    </div>
  </StepLayout>
</template>

<style scoped>
.start {
  gap: var(--space-5);
  width: min(100%, 900px);
  margin: var(--space-3) auto;
}

.welcome {
  padding: var(--space-5);
  border: 1px dashed var(--line-strong);
  border-radius: var(--radius-large);
  background: var(--surface);
}

.welcome h2 {
  font-size: 24px;
  letter-spacing: -0.015em;
  line-height: 1.25;
}

.welcome > p {
  max-width: 70ch;
  font-size: 14px;
}

.open {
  gap: var(--space-3);
  margin-top: var(--space-2);
}

.open button {
  min-height: 36px;
  padding-inline: var(--space-4);
}

h2 .hint {
  margin-left: var(--space-2);
  font-weight: 400;
}

.samples {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 260px), 1fr));
  gap: var(--space-3);
}

.samples button {
  flex-direction: column;
  align-items: start;
  justify-content: start;
  gap: var(--space-1);
  width: 100%;
  height: 100%;
  font-weight: 400;
  text-align: left;
}

.samples button:hover {
  border-color: var(--accent);
  background: var(--surface);
}

.samples strong {
  color: var(--accent);
}

.recent button {
  max-width: 60%;
}
</style>
