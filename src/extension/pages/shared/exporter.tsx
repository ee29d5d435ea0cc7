import { EXPORT_TARGETS, type ExportTargetName, exportWrapper } from '../../../export/index.ts';
import { type Wrapper, writeWrapper } from '../../../wrapper/index.ts';
import { Button, Chip } from '../../ui/index.ts';
import { type Run, withNotes } from './activity.tsx';
import { carriedText } from './carried.ts';
import { download, fileNameOf } from './files.ts';

interface ExporterProps {
  wrapper: Wrapper;
  /** The page that an exported scraper starts from. */
  url?: string;
  run: Run;
}

/** Downloads a wrapper as its own file, or as another tool's scraper. */
export function Exporter({ wrapper, url, run }: ExporterProps) {
  const asFile = () => run(async () => download(fileNameOf(wrapper.name, '.limpet.json'), writeWrapper(wrapper)));
  const asScraper = (target: ExportTargetName) =>
    run(async () => {
      const { fileName, text, mediaType, notes } = exportWrapper(wrapper, target, { url });
      return withNotes(download(fileName, text, mediaType), notes);
    });

  return (
    <div class="stack">
      <div class="card stack">
        <div class="row">
          <p class="grow">For the limpet command, the library or another browser.</p>
          <Button kind="primary" icon="download" onClick={asFile}>
            Download wrapper
          </Button>
        </div>
        <details class="carried">
          <summary>Page text in this wrapper</summary>
          <dl>
            {carriedText(wrapper).map(([part, texts]) => (
              <div key={part}>
                <dt>{part}</dt>
                <dd class="row wrap">
                  {texts.map((text) => (
                    <Chip key={text}>{text}</Chip>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
          <p class="muted">It also holds tag and class names, and other text of the page only as hashes.</p>
        </details>
      </div>
      <div class="card stack">
        <p>Or run it in another tool:</p>
        <div class="targets">
          {Object.entries(EXPORT_TARGETS).map(([target, { title }]) => (
            <Button key={target} icon="download" onClick={() => asScraper(target as ExportTargetName)}>
              {title}
            </Button>
          ))}
        </div>
      </div>
    </div>
  );
}
